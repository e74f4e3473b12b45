//! A brain as a tree of cards, with its root on the left.

use anyhow::{Context, Result};
use noto_sans_mono_bitmap::{FontWeight, RasterHeight, get_raster, get_raster_width};
use tiny_skia::{Color, Paint, PathBuilder, Pixmap, PremultipliedColorU8, Rect, Stroke, Transform};
use wayfold::decision::{Definition, NodeInfo};

use super::colours;

const TYPE_SIZE: RasterHeight = RasterHeight::Size20;
/// Characters after which a line of a card goes on in the next, and lines after which it is cut.
const MAX_COLUMNS: usize = 44;
const MAX_LINES: usize = 12;
/// Pixels.
const LINE_HEIGHT: u32 = 22;
const PADDING: u32 = 10;
const COLUMN_GAP: u32 = 44;
const ROW_GAP: u32 = 12;
const MARGIN: u32 = 24;
const STRIPE: f32 = 5.0;
/// About 400 MB.
const MAX_PIXELS: u64 = 100_000_000;

type Rgb = [u8; 3];
const INK: Rgb = [30, 34, 40];
const FAINT_INK: Rgb = [100, 108, 120];

fn colour_of(kind: &str) -> Rgb {
    match kind {
        "sequence" | "selector" | "parallel" | "use" => [45, 110, 200],
        "machine" => [140, 80, 200],
        "utility" => [205, 120, 10],
        "goap" | "htn" => [10, 140, 150],
        "action" | "service" => [205, 65, 85],
        "check" | "set" | "wait" => FAINT_INK,
        _ => [45, 140, 70],
    }
}

struct Card {
    /// The first is its title.
    lines: Vec<(String, Rgb)>,
    colour: Rgb,
    depth: usize,
    children: Vec<usize>,
    top: u32,
}

impl Card {
    fn new(definition: &Definition, nodes: &[NodeInfo], index: usize) -> Self {
        let NodeInfo { name, kind, detail, options, .. } = nodes[index];
        let title = if name == kind { kind.to_owned() } else { format!("{name} ({kind})") };
        let (mut lines, from) = (vec![(title, INK)], if kind == "machine" { "any " } else { "" });
        let transitions = definition.transitions(index as u32).map(|(to, when)| {
            let is_own = nodes[to as usize].parent == Some(index as u32);
            let from = if is_own { from } else { "" };
            (format!("{from}-> {} {when}", nodes[to as usize].name), colour_of("machine"))
        });
        let options = options.split(" · ").map(|option| (option.to_owned(), FAINT_INK));
        for (text, ink) in [(detail.to_owned(), INK)].into_iter().chain(options).chain(transitions)
        {
            lines.extend(wrapped(&text).into_iter().map(|line| (line, ink)));
        }
        if lines.len() > MAX_LINES {
            lines.truncate(MAX_LINES - 1);
            lines.push(("...".to_owned(), FAINT_INK));
        }
        Self { lines, colour: colour_of(kind), depth: 0, children: Vec::new(), top: 0 }
    }

    fn width(&self) -> u32 {
        let columns = self.lines.iter().map(|line| line.0.chars().count()).max().unwrap_or(0);
        (columns * get_raster_width(FontWeight::Regular, TYPE_SIZE)) as u32 + 3 * PADDING
    }

    fn height(&self) -> u32 {
        self.lines.len() as u32 * LINE_HEIGHT + PADDING
    }

    /// The height at which lines meet it: that of its title.
    fn port(&self) -> f32 {
        (self.top + (PADDING + LINE_HEIGHT) / 2) as f32
    }
}

fn wrapped(text: &str) -> Vec<String> {
    let mut lines: Vec<String> = Vec::new();
    for word in text.split_whitespace() {
        let word: String = word.chars().take(2 * MAX_COLUMNS).collect();
        match lines.last_mut() {
            Some(line) if line.len() + word.len() < MAX_COLUMNS => *line += &format!(" {word}"),
            Some(_) => lines.push(format!("  {word}")),
            None => lines.push(word),
        }
    }
    lines
}

/// Puts a card level with its first child, and returns where the next one may start.
fn stack(cards: &mut [Card], index: usize, top: u32) -> u32 {
    cards[index].top = top;
    let children = cards[index].children.clone();
    let below = children.into_iter().fold(top, |top, child| stack(cards, child, top));
    below.max(top + cards[index].height() + ROW_GAP)
}

/// The bytes of a PNG file.
pub fn draw_brain(definition: &Definition) -> Result<Vec<u8>> {
    let nodes: Vec<NodeInfo> = definition.nodes().collect();
    let (mut cards, mut widths) = (Vec::<Card>::new(), Vec::new());
    for (index, node) in nodes.iter().enumerate() {
        let mut card = Card::new(definition, &nodes, index);
        if let Some(parent) = node.parent.map(|parent| &mut cards[parent as usize]) {
            parent.children.push(index);
            card.depth = parent.depth + 1;
        }
        widths.resize(widths.len().max(card.depth + 1), 0);
        widths[card.depth] = card.width().max(widths[card.depth]);
        cards.push(card);
    }
    let left =
        |depth: usize| MARGIN + widths[..depth].iter().map(|own| own + COLUMN_GAP).sum::<u32>();
    let width = left(widths.len()) - COLUMN_GAP + MARGIN;
    let height = stack(&mut cards, 0, MARGIN) - ROW_GAP + MARGIN;
    let fits = u64::from(width) * u64::from(height) <= MAX_PIXELS;
    let mut pixmap = (fits.then(|| Pixmap::new(width, height)).flatten())
        .with_context(|| format!("the picture would be {width} by {height} pixels; use --tree"))?;
    pixmap.fill(colours::opaque(colours::PAPER));
    for card in &cards {
        let (x, right) = (left(card.depth), left(card.depth + 1) - COLUMN_GAP);
        let mut lines = PathBuilder::new();
        for child in card.children.iter().map(|&child| &cards[child]) {
            let trunk = (right + COLUMN_GAP / 2) as f32;
            lines.move_to(right as f32, card.port());
            lines.line_to(trunk, card.port());
            lines.line_to(trunk, child.port());
            lines.line_to((right + COLUMN_GAP) as f32, child.port());
        }
        if let Some(path) = lines.finish() {
            let stroke = Stroke { width: 2.0, ..Stroke::default() };
            pixmap.stroke_path(
                &path,
                &paint(card.colour, 255),
                &stroke,
                Transform::identity(),
                None,
            );
        }
        for (width, opacity) in [((right - x) as f32, 28), (STRIPE, 255)] {
            if let Some(area) =
                Rect::from_xywh(x as f32, card.top as f32, width, card.height() as f32)
            {
                pixmap.fill_rect(area, &paint(card.colour, opacity), Transform::identity(), None);
            }
        }
        for (row, (text, ink)) in (0..).zip(&card.lines) {
            let weight = if row == 0 { FontWeight::Bold } else { FontWeight::Regular };
            let corner = [x + 3 * PADDING / 2, card.top + PADDING / 2 + row * LINE_HEIGHT];
            write(&mut pixmap, text, corner, weight, *ink);
        }
    }
    pixmap.encode_png().context("cannot encode the picture")
}

fn paint([red, green, blue]: Rgb, opacity: u8) -> Paint<'static> {
    let mut paint = Paint::default();
    paint.set_color(Color::from_rgba8(red, green, blue, opacity));
    paint
}

/// A letter that is not Latin is drawn as a question mark.
fn write(pixmap: &mut Pixmap, text: &str, [x, y]: [u32; 2], weight: FontWeight, ink: Rgb) {
    let (stride, advance) = (pixmap.width() as usize, get_raster_width(weight, TYPE_SIZE));
    let raster = |letter| get_raster(letter, weight, TYPE_SIZE);
    for (column, glyph) in text.chars().filter_map(|own| raster(own).or(raster('?'))).enumerate() {
        for (row, line) in glyph.rows().enumerate() {
            let first = (y as usize + row) * stride + x as usize + column * advance;
            for (pixel, &cover) in pixmap.pixels_mut()[first..].iter_mut().zip(line) {
                let blend = |old: u8, new: u8| {
                    ((u32::from(old) * u32::from(255 - cover) + u32::from(new) * u32::from(cover))
                        / 255) as u8
                };
                let [red, green, blue] = [
                    blend(pixel.red(), ink[0]),
                    blend(pixel.green(), ink[1]),
                    blend(pixel.blue(), ink[2]),
                ];
                *pixel = PremultipliedColorU8::from_rgba(red, green, blue, 255).unwrap_or(*pixel);
            }
        }
    }
}
