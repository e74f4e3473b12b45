//! `wayfold flow`.

use std::fmt;
use std::path::PathBuf;
use std::time::Instant;

use anyhow::{Result, bail};
use clap::Args;
use serde::Serialize;
use wayfold::flow::{CostGrid, Goal, GridField, GridFieldOptions, GridLayout};
use wayfold::{UVec2, Vec3};
use wayfold_levels::Level;

use super::Context;
use crate::output::Files;
use crate::report::milliseconds;
use crate::{picture, values};

#[derive(Args)]
pub struct Arguments {
    /// A Moving AI .map file
    map: PathBuf,
    /// The goal's column and row. If it is blocked, the nearest open cell is used
    #[arg(long, value_name = "X,Y", value_parser = values::cell, allow_hyphen_values = true)]
    goal: [i64; 2],
    /// A cell whose cost to print; may be given many times
    #[arg(long, value_name = "X,Y", value_parser = values::cell, allow_hyphen_values = true)]
    sample: Vec<[i64; 2]>,
    /// The followers' radius, in cells
    #[arg(long, value_name = "CELLS", value_parser = values::not_negative, default_value_t = 0.0)]
    radius: f32,
}

#[derive(Serialize)]
pub struct Report {
    build_ms: f64,
    goal: [u32; 2],
    costs: Vec<Option<f32>>,
    #[serde(skip)]
    samples: Vec<UVec2>,
}

pub fn run(arguments: &Arguments, context: &Context) -> Result<Report> {
    let image = Files::reading([&arguments.map]).optional_output(context.image.as_deref())?;
    let Level::Grid(map) = Level::read(&arguments.map)? else {
        bail!(
            "{} is not a grid; `wayfold flow` takes a Moving AI .map file",
            arguments.map.display()
        );
    };
    let layout =
        GridLayout { origin: Vec3::ZERO, cell_size: 1.0, width: map.width, height: map.height };
    let on_map = |option: &str, [x, y]: [i64; 2]| {
        if !(0..map.width.into()).contains(&x) || !(0..map.height.into()).contains(&y) {
            bail!(
                "{option} {x},{y} is outside the map, which is {} by {} cells",
                map.width,
                map.height
            );
        }
        Ok(UVec2::new(x as u32, y as u32))
    };
    let goal = Goal::point(layout.centre(on_map("--goal", arguments.goal)?))?;
    let samples = arguments
        .sample
        .iter()
        .map(|&cell| on_map("--sample", cell))
        .collect::<Result<Vec<_>>>()?;
    let costs: Vec<u8> = map.open.iter().map(|&is_open| is_open.into()).collect();
    let grid = CostGrid::new(layout, &costs)?;
    let mut options = GridFieldOptions::default();
    options.clearance = arguments.radius;

    let began = Instant::now();
    let field = GridField::new(&grid, &goal, &options)?;
    let build_ms = milliseconds(began.elapsed());
    if let Some(image) = image {
        image.write(&picture::draw_field(&grid, &field, &samples)?)?;
    }
    let used = field.goals().find_map(|goal| layout.cell_at(goal)).unwrap_or_default();
    Ok(Report {
        build_ms,
        goal: used.to_array(),
        costs: samples.iter().map(|&cell| field.cost(cell)).collect(),
        samples,
    })
}

impl fmt::Display for Report {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        for (UVec2 { x, y }, cost) in self.samples.iter().zip(&self.costs) {
            match cost {
                Some(cost) => writeln!(formatter, "Cell {x},{y}: {cost:.3}")?,
                None => writeln!(formatter, "Cell {x},{y}: blocked or cut off")?,
            }
        }
        let [x, y] = self.goal;
        write!(formatter, "Built the field to cell {x},{y} in {:.2} ms", self.build_ms)
    }
}
