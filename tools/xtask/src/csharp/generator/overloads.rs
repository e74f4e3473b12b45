//! Writes a method's head, and the easier forms that forward to it.

#[derive(Clone)]
pub struct Signature {
    pub summary: String,
    pub modifiers: &'static str,
    pub result: String,
    pub name: String,
    pub parameters: Vec<Parameter>,
}

#[derive(Clone)]
pub struct Parameter {
    pub name: String,
    /// `in `, `ref `, `out ` or nothing.
    pub modifier: &'static str,
    pub kind: String,
    /// It may be left out, where nothing required follows it.
    pub is_optional: bool,
    /// An overload without it passes the defaults.
    pub is_settings: bool,
    /// For a buffer, the type of its items: `char` for a text. Its count is the next parameter.
    pub buffer_of: Option<String>,
}

const TRY_REMARKS: &str =
    "/// <returns>False if a span is too short. Its count then says what it needs.</returns>\n";

impl Parameter {
    fn argument(&self) -> String {
        format!("{}{}", self.modifier, self.name)
    }

    fn is_text_buffer(&self) -> bool {
        self.buffer_of.as_deref() == Some("char")
    }
}

impl Signature {
    fn head(&self, access: &str) -> String {
        let last_required = self.parameters.iter().rposition(|parameter| !parameter.is_optional);
        let parameters = self.parameters.iter().enumerate().map(|(index, parameter)| {
            let Parameter { modifier, kind, name, .. } = parameter;
            let default = if Some(index) > last_required { " = default" } else { "" };
            format!("{modifier}{kind} {name}{default}")
        });
        let Self { summary, modifiers, result, name, .. } = self;
        let parameters = parameters.collect::<Vec<_>>().join(", ");
        format!("{summary}{access} {modifiers}{result} {name}({parameters})")
    }

    fn with_body(&self, access: &str, body: &str) -> String {
        format!("{}\n{{\n{body}}}\n", self.head(access))
    }
}

pub fn write(signature: Signature, body: &str) -> Vec<String> {
    let mut methods = Vec::new();
    let mut easiest = signature.clone();
    if signature.parameters.iter().any(|parameter| parameter.buffer_of.is_some()) {
        let mut attempt = signature;
        attempt.name.insert_str(0, "Try");
        attempt.summary += TRY_REMARKS;
        let body_with_lists = grow_until_it_fits(&mut easiest, &attempt);
        methods.push(easiest.with_body("public", &body_with_lists));
        let has_text = attempt.parameters.iter().any(Parameter::is_text_buffer);
        methods.push(attempt.with_body(if has_text { "private" } else { "public" }, body));
    } else {
        methods.push(signature.with_body("public", body));
    }
    // `SetSettings()` would read as if it changed nothing.
    if !easiest.name.starts_with("Set") {
        methods.extend(with_default_settings(easiest));
    }
    methods
}

fn with_default_settings(mut signature: Signature) -> Option<String> {
    let index = signature.parameters.iter().position(|parameter| parameter.is_settings)?;
    let mut arguments: Vec<_> = signature.parameters.iter().map(Parameter::argument).collect();
    // Qualified, since a member of the class may have the name of the type.
    arguments[index] = format!("Core.{}.Default", signature.parameters.remove(index).kind);
    signature.summary += "/// <remarks>It uses the default settings.</remarks>\n";
    let head = signature.head("public");
    Some(format!("{head}\n=> {}({});\n", signature.name, arguments.join(", ")))
}

/// Changes `signature` to take a list for each buffer and to give a string for each text, and
/// returns its body.
fn grow_until_it_fits(signature: &mut Signature, attempt: &Signature) -> String {
    let (mut before, mut after) = (String::new(), String::new());
    let (mut arguments, mut growths, mut lists) = (Vec::new(), Vec::new(), Vec::new());
    signature.parameters.clear();
    let mut parameters = attempt.parameters.iter().cloned();
    while let Some(mut parameter) = parameters.next() {
        let name = parameter.name.clone();
        if let Some(item) = parameter.buffer_of.clone() {
            let count = parameters.next().map(|count| count.name).unwrap_or_default();
            let mut list = name.clone();
            if parameter.is_text_buffer() {
                list += "Bytes";
                before += &format!("var {list} = new ResultList<byte>(Utf8.Room);\n");
                after += &format!("{name} = Utf8.Decode({list}.Fill({count}));\n");
                (parameter.modifier, parameter.kind) = ("out ", "string".into());
            } else {
                before += &format!("Require.NotNull({name}, nameof({name})).Clear();\n");
                after += &format!("{name}.Fill({count});\n");
                parameter.kind = format!("ResultList<{item}>");
                lists.push((format!("ReadOnlySpan<{item}>"), format!("{name}.AsSpan()")));
            }
            before += &format!("int {count};\n");
            arguments.push(format!("{list}.Room, out {count}"));
            growths.push(format!("{list}.Grow({count})"));
        } else {
            arguments.push(parameter.argument());
        }
        signature.parameters.push(parameter);
    }
    let is_output = |parameter: &Parameter| parameter.modifier == "out ";
    let outputs: Vec<_> = signature.parameters.iter().filter(|p| is_output(p)).collect();
    let returned = match (&outputs[..], &lists[..]) {
        ([Parameter { kind, name, .. }], _) => {
            before += &format!("{kind} {name};\n");
            let returned = (kind.clone(), name.clone());
            signature.parameters.retain(|parameter| !is_output(parameter));
            Some(returned)
        }
        // C# 11 would tie the life of the span to that of an `in` argument.
        ([], [only]) if signature.parameters.iter().all(|p| p.modifier.is_empty()) => {
            Some(only.clone())
        }
        _ => None,
    };
    signature.result = "void".into();
    if let Some((kind, value)) = returned {
        signature.result = kind;
        after += &format!("return {value};\n");
    }
    let (arguments, growths) = (arguments.join(", "), growths.join(" | "));
    let name = &attempt.name;
    format!("{before}while (!{name}({arguments}))\n{{\nRequire.Grown({growths});\n}}\n{after}")
}
