//! Writes the C# form of constants, enums, structs and handles.

use anyhow::{Result, bail};

use super::abi::{Abi, camel, member, pascal};
use super::docs::{Docs, comment};
use super::header::{Constant, Enum, Record, Variable};

pub fn constant(docs: &Docs, Constant { doc, name, value }: &Constant) -> String {
    let (kind, value) = match value.as_str() {
        "UINT32_MAX" => ("int", "-1".to_owned()),
        "UINT64_MAX" => ("ulong", "ulong.MaxValue".to_owned()),
        _ if value.contains('.') => ("float", format!("{value}f")),
        _ => ("int", value.clone()),
    };
    format!("{}public const {kind} {} = {value};\n", docs.summary(doc), member("wf", name))
}

pub fn enumeration(abi: &Abi, docs: &Docs, Enum { doc, name, values }: &Enum) -> String {
    let values = values.iter().map(|value| {
        let member = member(name, &value.name);
        let doc = if value.doc.is_empty() { &format!("{member}.") } else { &value.doc };
        format!("{}{member} = {},\n", docs.summary(doc), value.value)
    });
    let head = format!("{}public enum {}", docs.summary(doc), abi.class_name(name));
    block(&head, &values.collect::<Vec<_>>())
}

pub fn record(abi: &Abi, docs: &Docs, record: &Record) -> Result<String> {
    if record.is_handle() {
        return Ok(handle(abi, docs, record));
    }
    let fields = record.fields.iter().map(|variable| field(abi, docs, record, variable));
    let advice = if record.leads_with_size() { " Start from `Default`." } else { "" };
    let head = format!(
        "{}[StructLayout(LayoutKind.Sequential)]\npublic unsafe partial struct {}",
        docs.summary(&format!("{}{advice}", record.doc)),
        abi.class_name(&record.name)
    );
    Ok(block(&head, &fields.collect::<Result<Vec<_>>>()?))
}

fn field(abi: &Abi, docs: &Docs, record: &Record, field: &Variable) -> Result<String> {
    let hint = abi.hints.get(&record.name, &field.name);
    let (kind, private) = (abi.type_name(&field.kind), camel(&field.name));
    let public = hint.filter(|hint| hint.starts_with(char::is_uppercase));
    let public = public.map_or_else(|| pascal(&field.name), str::to_owned);
    let is_size = field.name == "size" && record.leads_with_size();
    let is_hidden = is_size || field.name.starts_with("reserved") || hint == Some("hidden");
    let is_flag = field.doc.starts_with("Flag:") || field.doc.starts_with("Flag.");
    let fallback = format!("Its {}.", field.name.replace('_', " "));
    let doc = if field.doc.is_empty() { &fallback } else { &field.doc };
    let summary = docs.summary(doc);
    let length = field.length.as_ref().map(|length| match length.strip_prefix("WF_") {
        Some(constant) => format!("Constants.{}", pascal(constant)),
        None => length.clone(),
    });
    Ok(match length {
        _ if field.is_pointer => bail!("{}.{} is a pointer", record.name, field.name),
        None if is_hidden => format!("private {kind} {private};\n"),
        None if is_flag || hint == Some("flag") => format!(
            "private int {private};\n\n{}public bool {public}\n{{\n\
             readonly get => {private} != 0;\nset => {private} = value ? 1 : 0;\n}}\n",
            docs.summary(&as_boolean(doc))
        ),
        None => format!("{summary}public {kind} {public};\n"),
        Some(length) if kind == "byte" && length == "4" && field.name == "colour" => {
            format!("{summary}public Colour Colour;\n")
        }
        Some(length) if field.kind == "char" => format!(
            "private fixed byte {private}[{length}];\n\n\
             {summary}public readonly string {public}\n{{\nget\n{{\n\
             fixed (byte* bytes = {private})\n{{\n\
             return Utf8.DecodeName(new ReadOnlySpan<byte>(bytes, {length}));\n}}\n}}\n}}\n"
        ),
        Some(_) if field.kind.starts_with("wf_") => {
            bail!("{}.{} is an array of structs, which C# 9 cannot hold", record.name, field.name)
        }
        Some(length) if is_hidden => format!("private fixed {kind} {private}[{length}];\n"),
        Some(length) => {
            // Methods, since a span over the field could outlive the struct.
            let item = public.strip_suffix('s').unwrap_or(&public);
            let element = format!("{private}[Require.Index(index, {length})]");
            format!(
                "private fixed {kind} {private}[{length}];\n\n\
                 {summary}public readonly {kind} Get{item}(int index) => {element};\n\n\
                 {summary}public void Set{item}(int index, {kind} value) => {element} = value;\n"
            )
        }
    })
}

/// Rewords the comment of a flag for a `bool`.
fn as_boolean(doc: &str) -> String {
    let doc = doc.replace("Default 1.", "Default true.").replace("Default 0.", "Default false.");
    let doc = doc.replacen("Flag:", "If true,", 1).replacen("Flag.", "Whether there is one.", 1);
    doc.replacen("Flag ", "True ", 1).replace("If true, the value of", "The value of")
}

/// The bare id, and the type that has the methods.
fn handle(abi: &Abi, docs: &Docs, record: &Record) -> String {
    let (class, summary) = (abi.class_name(&record.name), docs.summary(&record.doc));
    let rest = match abi.owner(&record.name) {
        Some(owner) => {
            include_str!("templates/handle.cs.txt").replace("$Owner", &abi.class_name(owner))
        }
        None if abi.is_resource(&record.name) => {
            include_str!("templates/resource.cs.txt").to_owned()
        }
        None => String::new(),
    };
    format!("{}\n{rest}", include_str!("templates/id.cs.txt"))
        .replace("$Summary\n", &summary)
        .replace("$Name", &class)
        .replace("$c_name", &record.name)
}

/// A struct that gathers some methods of a resource, and the property that leads to it.
pub fn view(abi: &Abi, prefix: &str, owner: &str) -> String {
    let hint = |key| abi.hints.get(prefix, key).unwrap_or_default();
    include_str!("templates/view.cs.txt")
        .replace("$Summary\n", &comment(hint("doc")))
        .replace("$Name", &abi.class_name(prefix))
        .replace("$Owner", &abi.class_name(owner))
        .replace("$Property", hint("view"))
}

/// A declaration with its members in braces.
pub fn block(head: &str, members: &[String]) -> String {
    format!("{head}\n{{\n{}}}\n", members.join("\n"))
}
