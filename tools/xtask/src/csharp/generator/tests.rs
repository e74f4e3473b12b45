use super::{Abi, files};

const TYPES: &str = "
// ------
// Things
// ------

/// A world.
typedef struct {
    uint64_t id;
} wf_world;

/// Frees it.
wf_status wf_world_destroy(wf_world world);
";

/// The C# for some declarations, or the reason why there is none.
fn generate(declarations: &str, hints: &str) -> String {
    let files = Abi::parse(&format!("{TYPES}{declarations}"), hints).and_then(|abi| files(&abi));
    files.map_or_else(|error| format!("{error:#}"), |files| files.into_values().collect())
}

#[track_caller]
fn assert_holds(text: &str, wanted: &str) {
    assert!(text.contains(wanted), "`{wanted}` is not in:\n{text}");
}

#[test]
fn arrays_that_share_a_count_are_checked_against_the_input() {
    let code = generate(
        "wf_status wf_world_mix(wf_world world, float *sums, const float *lefts, uint32_t count,
                                const float *rights);",
        "",
    );
    assert_holds(&code, "Mix(Span<float> sums, ReadOnlySpan<float> lefts, ReadOnlySpan<float> r");
    assert_holds(&code, "Require.Room(sums.Length, nameof(sums), lefts.Length");
    assert_holds(&code, "Require.SameLength(rights.Length, nameof(rights), lefts.Length");
    assert_holds(&code, "leftsPointer, lefts.Length, rightsPointer");
}

#[test]
fn a_pointer_of_doubtful_length_needs_a_hint() {
    let function = "wf_status wf_world_sum(wf_world world, const float *values, uint32_t count,
                                           float *total);";
    assert_holds(&generate(function, ""), "wf_world_sum needs a hint: total=one");
    assert_holds(&generate(function, "wf_world_sum total=one"), "float Sum(ReadOnlySpan<float> v");
    assert_holds(&generate(function, "wf_world_sum total=count"), "Span<float> total)");
    let no_count = "wf_status wf_world_read(wf_world world, float *values);";
    assert_holds(&generate(no_count, ""), "wf_world_read needs a hint");
}

#[test]
fn a_hint_that_matches_nothing_is_refused() {
    assert_holds(
        &generate("", "wf_world_gone as=Gone"),
        "match nothing in the header: wf_world_gone",
    );
}

#[test]
fn c_that_the_reader_does_not_know_is_refused() {
    for declaration in [
        "wf_status wf_world_name(wf_world world, const char **name);",
        "wf_status wf_world_call(wf_world world, void (*callback)(void));",
        "typedef struct {\n    unsigned int bits : 3;\n} wf_bits;",
    ] {
        assert_holds(&generate(declaration, ""), "cannot read");
    }
}

#[test]
fn comments_are_escaped_and_use_the_names_of_csharp() {
    let code = generate(
        "/// As `wf_world_step`, for `time_step` < WF_MOST_TIME.
         wf_status wf_world_step(wf_world world, float time_step);
         #define WF_MOST_TIME 1.5",
        "",
    );
    assert_holds(
        &code,
        "As <c>World.Step</c>, for <c>timeStep</c> &lt; <c>Constants.MostTime</c>.",
    );
    assert_holds(&code, "public const float MostTime = 1.5f;");
}
