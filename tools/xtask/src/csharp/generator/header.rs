//! Reads the small part of C in which `include/wayfold.h` is written. It refuses anything else.

use anyhow::{Context, Result, bail};

#[derive(Default)]
pub struct Section {
    pub title: String,
    pub constants: Vec<Constant>,
    pub enums: Vec<Enum>,
    pub records: Vec<Record>,
    pub functions: Vec<Function>,
}

/// A `#define`, or a value of an enum.
pub struct Constant {
    pub doc: String,
    pub name: String,
    pub value: String,
}

pub struct Enum {
    pub doc: String,
    pub name: String,
    pub values: Vec<Constant>,
}

/// A struct.
pub struct Record {
    pub doc: String,
    pub name: String,
    pub fields: Vec<Variable>,
}

pub struct Function {
    pub doc: String,
    pub name: String,
    pub result: String,
    pub parameters: Vec<Variable>,
}

/// A field or a parameter.
pub struct Variable {
    pub doc: String,
    pub name: String,
    pub kind: String,
    pub is_pointer: bool,
    pub is_const: bool,
    /// Of an array: a number or a constant.
    pub length: Option<String>,
}

impl Record {
    pub fn is_handle(&self) -> bool {
        matches!(&self.fields[..], [only] if only.name == "id" && only.kind == "uint64_t")
    }

    pub fn leads_with_size(&self) -> bool {
        self.fields.first().is_some_and(|first| first.name == "size" && first.kind == "uint32_t")
    }
}

/// Each line of code, with the documentation above it.
type Lines<'a> = dyn Iterator<Item = (String, &'a str)> + 'a;

pub fn parse(text: &str) -> Result<Vec<Section>> {
    // Rules of dashes lie above and below each title.
    let mut parts = text.split("\n// -----").skip(1);
    let mut sections = Vec::new();
    while let (Some(heading), Some(body)) = (parts.next(), parts.next()) {
        let title = heading.lines().nth(1).context("a section has no title")?;
        let body = body.split_once('\n').map_or("", |(_, body)| body);
        let body = body.split("#ifdef __cplusplus").next().unwrap_or_default();
        sections.push(section(title.trim_start_matches("// "), &mut documented_lines(body))?);
    }
    Ok(sections)
}

fn documented_lines(text: &str) -> impl Iterator<Item = (String, &str)> {
    let mut doc = Vec::new();
    text.lines().map(str::trim).filter_map(move |line| {
        if let Some(words) = line.strip_prefix("///") {
            doc.extend(words.split_whitespace());
        }
        let is_code = !line.is_empty() && !line.starts_with("//");
        is_code.then(|| (std::mem::take(&mut doc).join(" "), line))
    })
}

fn section(title: &str, lines: &mut Lines) -> Result<Section> {
    let mut section = Section { title: title.to_owned(), ..Section::default() };
    while let Some((doc, line)) = lines.next() {
        if let Some(definition) = line.strip_prefix("#define ") {
            section.constants.push(constant(doc, definition, " ")?);
        } else if let Some(rest) = line.strip_prefix("WF_ENUM(") {
            let values = (&mut *lines).take_while(|(_, line)| *line != "};");
            let values = values.map(|(doc, line)| constant(doc, line.trim_end_matches(','), " = "));
            let name = rest.trim_end_matches(") {").to_owned();
            section.enums.push(Enum { doc, name, values: values.collect::<Result<_>>()? });
        } else if line == "typedef struct {" {
            section.records.push(record(doc, lines)?);
        } else {
            let mut declaration = line.to_owned();
            while !declaration.ends_with(';') {
                declaration += " ";
                declaration += lines.next().with_context(|| format!("cannot read `{line}`"))?.1;
            }
            section.functions.push(function(doc, &declaration)?);
        }
    }
    Ok(section)
}

fn constant(doc: String, text: &str, separator: &str) -> Result<Constant> {
    let (name, value) =
        text.split_once(separator).with_context(|| format!("cannot read `{text}`"))?;
    Ok(Constant { doc, name: name.to_owned(), value: value.to_owned() })
}

fn record(doc: String, lines: &mut Lines) -> Result<Record> {
    let mut fields = Vec::new();
    for (field_doc, line) in lines {
        let line = line.trim_end_matches(';');
        if let Some(name) = line.strip_prefix("} ") {
            return Ok(Record { doc, name: name.to_owned(), fields });
        }
        fields.push(variable(field_doc, line)?);
    }
    bail!("a struct does not end")
}

fn function(doc: String, text: &str) -> Result<Function> {
    let parts = text.strip_suffix(");").and_then(|text| text.split_once('('));
    let (head, list) = parts.with_context(|| format!("cannot read `{text}`"))?;
    let Variable { name, kind, .. } = variable(String::new(), head)?;
    let parameters = list.split(',').filter(|text| *text != "void");
    let parameters = parameters.map(|text| variable(String::new(), text)).collect::<Result<_>>()?;
    Ok(Function { doc, name, result: kind, parameters })
}

fn variable(doc: String, text: &str) -> Result<Variable> {
    let (is_const, kind, declarator) = match text.split_whitespace().collect::<Vec<_>>()[..] {
        ["const", kind, declarator] => (true, kind, declarator),
        [kind, declarator] => (false, kind, declarator),
        _ => bail!("cannot read `{text}`"),
    };
    let is_pointer = declarator.starts_with('*');
    let declarator = &declarator[usize::from(is_pointer)..];
    let (name, length) = match declarator.strip_suffix(']').and_then(|rest| rest.split_once('[')) {
        Some((name, length)) => (name, Some(length.to_owned())),
        None => (declarator, None),
    };
    let is_word = |word: &str| word.chars().all(|c| c.is_ascii_alphanumeric() || c == '_');
    if !is_word(name) || !is_word(kind) || !length.as_deref().is_none_or(is_word) {
        bail!("cannot read `{text}`");
    }
    Ok(Variable { doc, name: name.to_owned(), kind: kind.to_owned(), is_pointer, is_const, length })
}
