//! Where the floor ends beyond a tile's polygons, which keep a radius from that.
//!
//! The polygons alone cannot tell a doorway from a thin wall, so pieces are joined by this.

use std::sync::Arc;

use glam::DVec2;

use super::AREA_COUNT;
use super::file::{read_point, write_point};
use super::index::PlanBox;
use crate::bytes::{Reader, Writer};
use crate::error::{Result, refuse};
use crate::geometry::plan::{COORDINATE_LIMIT, Point};

/// Steps within which something lies on a threshold, and not behind it.
const ROUNDING: f64 = 2.0;

/// By default, walls may stand all round.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Rim {
    /// Whether it ends in the open exactly one radius beyond every wall edge, as in a flat bake.
    pub is_open: bool,
    /// Where else it does. Tiles may repeat each other's.
    pub thresholds: Arc<[Threshold]>,
}

/// A straight stretch where the floor, which lies to its left, ends with nothing in the way.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Threshold {
    pub ends: [Point; 2],
    /// Steps of clear floor behind it.
    pub depth: i32,
    /// Steps by which the floor may end further out.
    pub slack: i32,
    /// Metres, for each end: at the threshold, and `depth` behind it.
    pub heights: [[f32; 2]; 2],
    /// Whether the floor's open edge goes on past each end, which no wall then touches.
    pub is_free: [bool; 2],
    pub area: u8,
}

impl Threshold {
    /// The part between two fractions of its length, if that is any.
    fn part(&self, fractions: [f64; 2]) -> Option<Self> {
        let ([start, end], [near, far]) = (self.ends.map(Point::as_dvec2), self.heights);
        let ends = fractions.map(|fraction| Point::nearest(start.lerp(end, fraction)));
        let heights = fractions
            .map(|fraction| [0, 1].map(|row| near[row] + (far[row] - near[row]) * fraction as f32));
        let is_free = [0, 1].map(|end| self.is_free[end] && ends[end] == self.ends[end]);
        (fractions[0] < fractions[1] && ends[0] != ends[1]).then_some(Self {
            ends,
            heights,
            is_free,
            ..*self
        })
    }

    /// A box round its floor.
    pub fn plan_box(&self) -> PlanBox {
        PlanBox::around(self.ends).grown(self.depth.into())
    }

    /// Its parts on whose floor a convex outline, or a line, does not stand.
    pub fn without(&self, outline: &[Point]) -> impl Iterator<Item = Self> + use<> {
        let along = (self.ends[1] - self.ends[0]).as_dvec2();
        let inward = along.perp().normalize();
        // As the fraction of its length, and the steps behind it.
        let place = |corner: &Point| {
            let offset = (*corner - self.ends[0]).as_dvec2();
            DVec2::new(offset.dot(along) / along.length_squared(), offset.dot(inward))
        };
        let (rows, mut span) = ([ROUNDING, f64::from(self.depth)], [f64::MAX, f64::MIN]);
        for (start, end) in outline.iter().map(place).zip(outline.iter().cycle().skip(1).map(place))
        {
            let crossings = rows.into_iter().filter(|row| (start.y - row) * (end.y - row) < 0.0);
            let crossings = crossings
                .map(|row| start.x + (end.x - start.x) * (row - start.y) / (end.y - start.y));
            for fraction in
                crossings.chain((rows[0]..=rows[1]).contains(&start.y).then_some(start.x))
            {
                span = [span[0].min(fraction), span[1].max(fraction)];
            }
        }
        let parts = match span[0] < 1.0 && span[1] > 0.0 {
            true => [self.part([0.0, span[0]]), self.part([span[1], 1.0])],
            false => [Some(*self), None],
        };
        parts.into_iter().flatten()
    }
}

/// Makes one of the level thresholds that overlap along a line, as those of neighbouring tiles do.
pub(crate) fn unite_repeats(thresholds: &mut Vec<Threshold>) {
    let direction = |own: &Threshold| {
        let along = own.ends[1] - own.ends[0];
        let (mut divisor, mut rest) = (along.x.abs(), along.z.abs());
        while rest != 0 {
            (divisor, rest) = (rest, divisor % rest);
        }
        Point::new(along.x / divisor.max(1), along.z / divisor.max(1))
    };
    let kind = |own: &Threshold| {
        let (line, heights) = (direction(own), own.heights.map(|end| end.map(f32::to_bits)));
        (line, line.cross(own.ends[0]), own.depth, own.slack, own.area, heights)
    };
    let span = |own: &Threshold| own.ends.map(|end| direction(own).dot(end));
    thresholds.sort_by_cached_key(|own| (kind(own), span(own)));
    thresholds.dedup_by(|later, kept| {
        let (own, other) = (span(kept), span(later));
        let repeats =
            kept.heights[0] == kept.heights[1] && kind(kept) == kind(later) && other[0] < own[1];
        if repeats {
            kept.is_free[0] |= other[0] == own[0] && later.is_free[0];
            kept.is_free[1] |= other[1] == own[1] && later.is_free[1];
            if other[1] > own[1] {
                (kept.ends[1], kept.is_free[1]) = (later.ends[1], later.is_free[1]);
            }
        }
        repeats
    });
}

impl Rim {
    /// What stays open when a convex outline is cut out of the ground.
    pub fn without(self, outline: &[Point]) -> Self {
        let own_box = PlanBox::around(outline.iter().copied());
        let is_near = |own: &Threshold| own.plan_box().overlaps(&own_box);
        if !self.thresholds.iter().any(is_near) {
            return self;
        }
        let (near, mut kept): (Vec<_>, Vec<_>) = self.thresholds.iter().copied().partition(is_near);
        kept.extend(near.iter().flat_map(|own| own.without(outline)));
        Self { thresholds: kept.into(), ..self }
    }

    pub(super) fn write(&self, writer: &mut Writer) {
        writer.u8(self.is_open.into());
        writer.list(&self.thresholds, |writer, own| {
            own.ends.iter().for_each(|&end| write_point(writer, end));
            writer.i32(own.depth);
            writer.i32(own.slack);
            own.heights.as_flattened().iter().for_each(|&height| writer.f32(height));
            writer.u8(u8::from(own.is_free[0]) | u8::from(own.is_free[1]) << 1);
            writer.u8(own.area);
        });
    }

    pub(super) fn read(reader: &mut Reader) -> Result<Self> {
        match reader.u8()? {
            flag @ 0..2 => {
                Ok(Self { is_open: flag == 1, thresholds: reader.list(read_threshold)?.into() })
            }
            kind => refuse!(InvalidData, "the navmesh is corrupt: unknown kind of rim {kind}"),
        }
    }
}

fn read_threshold(reader: &mut Reader) -> Result<Threshold> {
    let ends = [read_point(reader)?, read_point(reader)?];
    let (depth, slack) = (reader.i32()?, reader.i32()?);
    let heights = [[reader.f32()?, reader.f32()?], [reader.f32()?, reader.f32()?]];
    let (flags, area) = (reader.u8()?, reader.u8()?);
    let is_sound = ends[0] != ends[1]
        && (1..COORDINATE_LIMIT).contains(&depth)
        && (0..=depth).contains(&slack)
        && flags < 4
        && usize::from(area) < AREA_COUNT;
    if !is_sound {
        refuse!(InvalidData, "the navmesh is corrupt: a threshold is out of range");
    }
    Ok(Threshold { ends, depth, slack, heights, is_free: [flags & 1 != 0, flags & 2 != 0], area })
}
