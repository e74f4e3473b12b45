//! Lanes: followers join them, keep to them and get round what is built on them.

use wayfold::flow::{FlowStatus, Goal, Lane};
use wayfold::{Quat, Vec3};

use crate::support::*;

/// The distance from a route, and the route distance left.
fn measure(route: &[Vec3], point: Vec3) -> (f32, f32) {
    let on_leg = |leg: usize| {
        let (start, offset) = (route[leg], route[leg + 1] - route[leg]);
        let nearest = start
            + offset * ((point - start).dot(offset) / offset.length_squared()).clamp(0.0, 1.0);
        (nearest.distance(point), nearest.distance(route[leg + 1]) + length(&route[leg + 1..]))
    };
    let least = (0..route.len() - 1).map(|leg| on_leg(leg).0).fold(f32::INFINITY, f32::min);
    (0..route.len() - 1).map(on_leg).rfind(|found| found.0 < least + 1e-3).unwrap()
}

/// Arms 80 long and `gap` apart, about the middle of a grid of 160.
fn u_shape(gap: f32, degrees: f32) -> Vec<Vec3> {
    let corners = [at(0.0, -40.0), at(0.0, 40.0), at(gap, 40.0), at(gap, -40.0)];
    corners
        .map(|corner| Quat::from_rotation_y(degrees.to_radians()) * corner + at(80.5, 80.5))
        .into()
}

fn shapes() -> impl Iterator<Item = Vec<Vec3>> {
    [6.0, 12.0, 40.0]
        .into_iter()
        .flat_map(|gap| [0.0, 13.0, 22.5, 45.0, 110.0].map(|degrees| u_shape(gap, degrees)))
}

#[test]
fn cells_on_a_lane_cost_the_route_distance_that_is_left() {
    for route in shapes() {
        let grid = open(160, 160);
        let field = field(&grid, &Goal::lane(Lane::new(&route).unwrap()));
        for cell in cells(grid.layout()) {
            let (distance, remaining) = measure(&route, grid.layout().centre(cell));
            let cost = field.cost(cell).unwrap();
            assert!(cost > remaining - 1.0, "{cell} is a short cut: {cost} for {remaining}");
            assert!(
                distance > 0.7 || cost < remaining + 1.5,
                "{route:?}, {cell}: {cost} for {remaining}"
            );
        }
    }
}

#[test]
fn units_join_a_u_shaped_lane_and_follow_it_round_however_loosely_they_keep_to_it() {
    for (route, firmness) in
        shapes().flat_map(|route| [1.0, 2.0, 10.0].map(|firmness| (route.clone(), firmness)))
    {
        let field = field(
            &open(160, 160),
            &Goal::lane(Lane::new(&route).unwrap().with_firmness(firmness).unwrap()),
        );
        let outward = (route[1] - route[2]).normalize();
        for aside in [-1.5, 0.0, 10.0] {
            let trail = walk(&field, route[0] + outward * aside, 0.3);
            let turn = route[1].midpoint(route[2]);
            let nearest =
                trail.iter().map(|point| point.distance(turn)).fold(f32::INFINITY, f32::min);
            assert!(
                nearest < if firmness > 1.0 { 4.0 } else { 11.0 },
                "{route:?}, {firmness}, {aside}: misses the turn by {nearest}"
            );
            let joined = trail.iter().position(|&point| measure(&route, point).0 < 2.0).unwrap();
            if firmness > 1.0 {
                assert!(
                    joined < 60
                        && trail[joined..].iter().all(|&point| measure(&route, point).0 < 3.0),
                    "{route:?}, {firmness}, {aside}"
                );
            }
        }
    }
}

#[test]
fn a_firmer_lane_is_joined_sooner() {
    let route = [at(5.0, 30.5), at(150.0, 30.5)];
    let joined_at = |firmness| {
        let field = field(
            &open(160, 60),
            &Goal::lane(Lane::new(&route).unwrap().with_firmness(firmness).unwrap()),
        );
        walk(&field, at(10.5, 10.5), 0.3).into_iter().find(|point| point.z > 28.0).unwrap().x
    };
    assert!(
        joined_at(10.0) < 12.0 && (20.0..35.0).contains(&joined_at(1.5)),
        "{} {}",
        joined_at(10.0),
        joined_at(1.5)
    );
}

#[test]
fn a_lane_is_no_rail_and_units_keep_their_side_of_it_at_any_angle() {
    for degrees in [0.0, 7.0, 22.5, 45.0, 200.0] {
        let route = &u_shape(0.0, degrees)[..2];
        let field = field(
            &open(160, 160),
            &Goal::lane(Lane::new(route).unwrap().with_width(10.0).unwrap()),
        );
        let along = (route[1] - route[0]).normalize();
        for aside in [-4.0, -1.3, 0.0, 2.0, 4.0] {
            let trail = walk(&field, route[0] + along * 2.0 + along.cross(Vec3::Y) * aside, 0.3);
            for leg in trail.windows(2).filter(|leg| measure(route, leg[0]).1 > 20.0) {
                assert!(
                    (leg[1] - leg[0]).angle_between(along) < 0.02,
                    "{degrees}°, {aside} aside: swerves at {}",
                    leg[0]
                );
            }
        }
    }
}

#[test]
fn units_go_round_a_building_across_the_lane_and_rejoin_it() {
    for route in shapes() {
        let (mut grid, tower) = (open(160, 160), route[0].lerp(route[1], 0.4));
        let clear = field(&grid, &Goal::lane(Lane::new(&route).unwrap()));
        grid.stamp(wayfold::flow::Footprint::circle(tower, 4.5).unwrap()).unwrap();
        let field = clear.repaired(&grid).unwrap();
        let trail = walk(&field, route[0], 0.3);
        for waypoint in [route[0].lerp(route[1], 0.8), route[1].midpoint(route[2])] {
            assert!(
                trail.iter().any(|point| point.distance(waypoint) < 4.0),
                "{route:?} misses {waypoint}"
            );
        }
        // Every cell of the lane but the last has a direction, and none leads into a trap.
        for centre in cells(grid.layout())
            .map(|cell| grid.layout().centre(cell))
            .filter(|&centre| measure(&route, centre).0 < 1.0)
        {
            let is_last = grid.layout().cell_at(centre) == grid.layout().cell_at(route[3]);
            assert_eq!(field.sample(centre).unwrap().status == FlowStatus::AtGoal, is_last);
            walk(&field, centre, 0.9);
        }
    }
}

#[test]
fn a_route_that_leads_nowhere_is_refused() {
    assert_refused(Lane::new(&[]), "has 0 points");
    assert_refused(Lane::new(&[at(1.0, 1.0); 3]), "no length");
    assert_refused(Lane::new(&[at(1.0, 1.0), at(f32::NAN, 1.0)]), "point 1");
    assert_refused(Lane::new(&u_shape(5.0, 0.0)).unwrap().with_firmness(0.5), "firmness is 0.5");
}
