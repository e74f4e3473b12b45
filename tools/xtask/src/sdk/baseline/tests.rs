use super::*;
use crate::sdk::abi_of;

const HEADER: &str = "#define WF_ABI_MAJOR 1
#define WF_ABI_MINOR 2
#define WF_MOST 8
WF_ENUM(wf_mood) {
    WF_MOOD_CALM = 0,
    WF_MOOD_ANGRY = 1,
};
typedef struct {
    float x;
    float y;
} wf_spot;
typedef struct {
    uint32_t size;
    wf_spot spot;
    float costs[WF_MOST];
} wf_settings;
typedef struct {
    uint32_t searches;
} wf_report;
typedef struct {
    wf_mood mood;
    uint32_t reserved[3];
} wf_item;
wf_status wf_add(const wf_settings *settings, float radius, float height);
wf_status wf_get_report(wf_report *report, uint32_t size);
wf_status wf_get_items(wf_item *items, uint32_t count);";

/// What breaks when `old` becomes `new` in a header, by way of the baseline's text.
fn breaks_in(header: &str, old: &str, new: &str) -> String {
    assert!(header.contains(old), "the header lacks `{old}`");
    let baseline = parse(&print(&facts(&abi_of(header)).unwrap())).unwrap();
    breaks(&baseline, &abi_of(&header.replace(old, new))).unwrap().join("\n")
}

#[test]
fn additions_break_nothing() {
    for (old, new) in [
        ("wf_status wf_add", "wf_status wf_new(void);\nwf_status wf_add"),
        ("ANGRY = 1,", "ANGRY = 1,\nWF_MOOD_SAD = 2,"),
        ("#define WF_MOST 8", "#define WF_MOST 8\n#define WF_LEAST 1"),
        ("MINOR 2", "MINOR 10"),
        ("} wf_settings", "float more;\n} wf_settings"),
        ("} wf_report", "float more;\n} wf_report"),
        ("uint32_t reserved[3]", "float more;\nuint32_t reserved[2]"),
        ("float radius", "float reach"),
    ] {
        assert_eq!(breaks_in(HEADER, old, new), "", "{new}");
    }
}

#[test]
fn each_kind_of_break_is_named() {
    for (old, new, named) in [
        ("wf_add(", "wf_put(", "function wf_add is gone"),
        ("float radius", "double radius", "function wf_add was"),
        ("float height", "float height, float more", "function wf_add was"),
        (", float height", "", "function wf_add was"),
        ("float radius, float height", "float height, float radius", "function wf_add was"),
        ("const wf_settings *", "wf_settings *", "function wf_add was"),
        ("const wf_settings *", "const wf_settings ", "function wf_add was"),
        ("wf_status wf_add", "uint64_t wf_add", "function wf_add was"),
        ("ANGRY = 1", "ANGRY = 2", "WF_MOOD_ANGRY was `1`, and is `2`"),
        ("WF_MOOD_CALM = 0,", "", "WF_MOOD_CALM is gone"),
        ("WF_MOST 8", "WF_MOST 9", "constant WF_MOST was"),
        ("WF_MOST 8", "WF_MOST 9", "field wf_settings.costs was"),
        ("MINOR 2", "MINOR 1", "WF_ABI_MINOR"),
        ("MAJOR 1", "MAJOR 2", "WF_ABI_MAJOR"),
        ("float x;\n    float y;", "float y;\nfloat x;", "field wf_spot.x was"),
        ("float y;", "int32_t y;", "field wf_spot.y was"),
        ("float costs[WF_MOST];", "", "field wf_settings.costs is gone"),
        ("wf_spot spot;", "float more;\nwf_spot spot;", "field wf_settings.spot was"),
        ("} wf_spot", "float z;\n} wf_spot", "struct wf_spot was `8`, and is `12`"),
        ("} wf_item", "float more;\n} wf_item", "struct wf_item was"),
        ("reserved[3]", "reserved[2]", "struct wf_item was"),
        ("} wf_report", "float pad;\ndouble more;\n} wf_report", "alignment wf_report was"),
    ] {
        let found = breaks_in(HEADER, old, new);
        assert!(found.contains(named), "`{old}` to `{new}` gave: {found}");
    }
}

#[test]
fn a_struct_cannot_grow_if_one_use_does_not_tell_its_size() {
    for (other_use, name) in [
        ("wf_status wf_peek(wf_report *report);", "wf_report"),
        ("wf_status wf_put(wf_settings settings);", "wf_settings"),
        ("typedef struct {\nuint32_t size;\nwf_settings inner;\n} wf_outer;", "wf_settings"),
    ] {
        let (header, end) = (format!("{HEADER}\n{other_use}"), format!("}} {name}"));
        let found = breaks_in(&header, &end, &format!("float more;\n{end}"));
        assert!(found.contains(&format!("struct {name} was")), "{other_use} gave: {found}");
    }
}

#[test]
fn an_empty_or_damaged_baseline_is_refused() {
    assert!(parse(PREAMBLE).is_err());
    assert!(parse("struct wf_spot = 8\n<<<<<<< HEAD\n").is_err());
}
