//! Writes the C++ names of the C types, and the classes of the handles.

use super::functions::Functions;
use super::names::{bare, disposer, handle_class, plain, stored};
use super::text::comment;
use crate::csharp::generator::abi::Abi;
use crate::csharp::generator::header::Record;

fn handles(abi: &Abi) -> impl Iterator<Item = &Record> {
    abi.records().filter(|record| record.is_handle())
}

/// The body of `types.hpp`.
pub fn values(abi: &Abi) -> String {
    let mut text = String::from("namespace wayfold {\n\n");
    // X11 has a macro called `Status`.
    for kind in abi.enums().map(|it| &it.name).filter(|kind| *kind != "wf_status") {
        text += &format!("using {} = {kind};\n", plain(kind));
    }
    text += "\n";
    let mut with_defaults = String::new();
    for Record { name: kind, doc, .. } in abi.records() {
        let (name, default) = (stored(abi, kind), format!("wf_default_{}", bare(kind)));
        if abi.functions().all(|function| function.name != default) {
            text += &format!("using {name} = {kind};\n");
            continue;
        }
        with_defaults += &format!(
            "\n{}struct {name} : {kind} {{
    {name}() noexcept : {kind}() {{
        {default}(this, sizeof({kind}));
    }}
    {name}(const {kind} &raw) noexcept : {kind}(raw) {{}}
}};
static_assert(sizeof({name}) == sizeof({kind}));\n",
            comment(0, doc)
        );
    }
    text += &with_defaults;
    text += "\n} // namespace wayfold\n\n// Ids can be compared, sorted and hashed.\n";
    for Record { name: kind, .. } in handles(abi) {
        text += "\n";
        for sign in ["==", "!=", "<"] {
            text += &format!(
                "constexpr bool operator{sign}({kind} a, {kind} b) noexcept {{ return a.id {sign} b.id; }}\n"
            );
        }
        text += &format!(
            "template <> struct std::hash<{kind}> {{
    std::size_t operator()({kind} key) const noexcept {{ return hash<uint64_t>()(key.id); }}
}};\n"
        );
    }
    text
}

/// The body of `handles.hpp`.
pub fn classes(abi: &Abi, functions: &Functions) -> String {
    let mut text = String::from("namespace wayfold {\n\n");
    for Record { name: kind, .. } in handles(abi) {
        text += &format!("class {};\n", plain(kind));
    }
    text += &functions.results;
    let members = |class: Option<&String>| {
        functions.declarations.get(&class.cloned()).map_or("", String::as_str)
    };
    // A thing holds a handle of its owner, so those come first.
    let (resources, things): (Vec<_>, Vec<_>) =
        handles(abi).partition(|record| abi.is_resource(&record.name));
    for Record { name: kind, doc, .. } in resources {
        let (owner, class) = (plain(kind), handle_class(abi, kind));
        text += &format!(
            "\n/// The methods of a {owner}, in a handle that does not own it.
class {class} : public detail::Handle<{kind}> {{
public:
    using Handle::Handle;
{}
private:
    friend class Owned<{class}>;
    void dispose() const noexcept {{ {kind}_destroy(id_); }}
}};

{}class {owner} : public Owned<{class}> {{
public:
    using Owned::Owned;
{}}};\n",
            members(Some(&class)),
            comment(0, doc),
            members(Some(&owner)),
        );
    }
    for Record { name: kind, doc, .. } in things {
        let (class, owner) = (plain(kind), abi.owner(kind).unwrap_or("wf_world"));
        let (owner_class, owner_name) = (handle_class(abi, owner), bare(owner));
        let disposal = disposer(abi, kind).map_or_else(String::new, |function| {
            let call = format!("{}(owner_, id_);", function.name);
            format!(
                "    friend class Owned<{class}>;\n    void dispose() const noexcept {{ {call} }}\n"
            )
        });
        text += &format!(
            "\n{}class {class} : public detail::Handle<{kind}> {{
public:
    constexpr {class}() noexcept = default;
    constexpr {class}({owner} owner, {kind} raw) noexcept : Handle(raw), owner_(owner) {{}}
    constexpr {owner_class} {owner_name}() const noexcept {{ return owner_; }}
{}
private:
{disposal}    {owner} owner_{{}};
}};\n",
            comment(0, doc),
            members(Some(&class)),
        );
    }
    text + members(None) + "\n} // namespace wayfold\n"
}
