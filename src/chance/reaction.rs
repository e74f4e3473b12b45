//! At most one of a group reacts.

use super::below;
use crate::Random;
use crate::error::{Result, refuse};

/// Every member rolls against its own chance, from 0 to 1, and one of those who said yes is drawn
/// evenly, so the order of the group favours nobody. Returns that member's index.
pub fn choose_reactor(chances: &[f32], random: &mut Random) -> Result<Option<usize>> {
    check_chances(chances)?;
    let (mut willing, mut winner) = (0_u32, None);
    for (member, &chance) in chances.iter().enumerate() {
        if random.next_fraction() < f64::from(chance) {
            willing = willing.saturating_add(1);
            // The k-th to say yes takes over one time in k, which leaves all equally likely.
            if below(willing, random) == 0 {
                winner = Some(member);
            }
        }
    }
    Ok(winner)
}

/// How often [`choose_reactor`] finds somebody: 1 - Π(1 - chance).
pub fn reaction_rate(chances: &[f32]) -> Result<f32> {
    check_chances(chances)?;
    let nobody: f64 = chances.iter().map(|&chance| 1.0 - f64::from(chance)).product();
    Ok((1.0 - nobody) as f32)
}

fn check_chances(chances: &[f32]) -> Result<()> {
    if let Some(index) = chances.iter().position(|chance| !(0.0..=1.0).contains(chance)) {
        refuse!(InvalidArgument, "chances[{index}] is {}; it must be from 0 to 1", chances[index]);
    }
    Ok(())
}
