//! Plain floating-point geometry that shares nothing with the baker.

use glam::DVec2;

pub fn sides(ring: &[DVec2]) -> impl Iterator<Item = [DVec2; 2]> {
    (0..ring.len()).map(|index| [ring[index], ring[(index + 1) % ring.len()]])
}

pub fn winds_round(ring: &[DVec2], point: DVec2) -> bool {
    let crossing = |[a, b]: [DVec2; 2]| match (a.y <= point.y, b.y <= point.y) {
        (true, false) => i32::from((b - a).perp_dot(point - a) > 0.0),
        (false, true) => -i32::from((b - a).perp_dot(point - a) < 0.0),
        _ => 0,
    };
    sides(ring).map(crossing).sum::<i32>() != 0
}

pub fn distance(segments: impl IntoIterator<Item = [DVec2; 2]>, point: DVec2) -> f64 {
    let to_segment = |[a, b]: [DVec2; 2]| {
        let along = (point - a).dot(b - a) / (b - a).length_squared().max(1e-30);
        point.distance(a.lerp(b, along.clamp(0.0, 1.0)))
    };
    segments.into_iter().map(to_segment).fold(f64::INFINITY, f64::min)
}

/// The stretches of the edges that have ground on one side only.
pub fn walls(edges: &[[DVec2; 2]], is_ground: impl Fn(DVec2) -> bool) -> Vec<[DVec2; 2]> {
    let mut walls = Vec::new();
    for &[a, b] in edges.iter().filter(|[a, b]| a != b) {
        let mut stops = vec![0.0, 1.0];
        for &[c, d] in edges {
            let whole = (b - a).perp_dot(d - c);
            let [own, other] = [d - c, b - a].map(|along| (c - a).perp_dot(along) / whole);
            if (0.0..1.0).contains(&own) && (-1e-9..1.0 + 1e-9).contains(&other) {
                stops.push(own);
            }
        }
        stops.sort_by(f64::total_cmp);
        let aside = (b - a).perp().normalize() * 1e-7;
        for pair in stops.windows(2).filter(|pair| pair[1] - pair[0] > 1e-6) {
            let middle = a.lerp(b, pair[0].midpoint(pair[1]));
            if is_ground(middle + aside) != is_ground(middle - aside) {
                walls.push([a.lerp(b, pair[0]), a.lerp(b, pair[1])]);
            }
        }
    }
    walls
}

/// The convex hull, by gift wrapping.
pub fn hull(points: &[DVec2]) -> Vec<DVec2> {
    let first =
        *points.iter().min_by(|a, b| a.x.total_cmp(&b.x).then(a.y.total_cmp(&b.y))).unwrap();
    let mut corners = vec![first];
    while corners.len() <= points.len() {
        let last = corners[corners.len() - 1];
        let next = points.iter().fold(last, |best, &point| {
            let turn = (best - last).perp_dot(point - last);
            let further = turn == 0.0 && point.distance(last) > best.distance(last);
            if turn < 0.0 || further { point } else { best }
        });
        if next == first {
            break;
        }
        corners.push(next);
    }
    corners
}
