//! Moving AI maps, and lists of pairs and lengths.

mod support;

use glam::vec3;
use support::{assert_refused, read_as};
use wayfold_levels::{Grid, Level, read_lengths, read_pairs};

const MAP: &str = "type octile\nheight 2\nwidth 3\nmap\n.G@\nTWS\n";

#[test]
fn a_map_reads_row_by_row_as_windows_saves_it() {
    let text = format!("\u{feff}{MAP}\n").replace('\n', "\r\n");
    let open = vec![true, true, false, false, false, true];
    assert_eq!(
        read_as("a.Map", text, Level::read),
        Ok(Level::Grid(Grid { width: 3, height: 2, open }))
    );
}

#[test]
fn a_map_that_contradicts_its_header_is_refused() {
    for (from, to, cause) in [
        ("TWS", "TW", "line 6: the row has 2 cells"),
        ("height 2", "height 4000000000", "ends after 2 rows"),
        ("height 2", "height 1", "line 6: more rows"),
        ("width 3", "width 0", "line 3: \"0\" is not a positive"),
        ("width 3\n", "", "must both come before"),
        ("type octile", "{", "line 1: expected `type`"),
    ] {
        assert_refused(read_as("a.map", MAP.replace(from, to), Level::read), cause);
    }
}

#[test]
fn pairs_take_any_separator_and_skip_comments() {
    let text = "\u{feff}# start, goal\r\n1 2 3\t4 5 6.5\r\n\r\n,,,,,\r\n1,2,3, 4,5,6.5 # again";
    let pair = [vec3(1.0, 2.0, 3.0), vec3(4.0, 5.0, 6.5)];
    assert_eq!(read_as("a.pairs", text, |path| read_pairs(path)), Ok(vec![pair; 2]));
}

#[test]
fn pairs_are_read_as_spreadsheets_save_them() {
    let text =
        "#TODO! more\n1;2;3;4;5;6,5\n;;;;;\n\"1\",\"2\",\"3\",\"4\",\"5\",\"6.5\"\n1,2,3; 4,5,6.5";
    let pair = [vec3(1.0, 2.0, 3.0), vec3(4.0, 5.0, 6.5)];
    assert_eq!(read_as("a.csv", text, |path| read_pairs(path)), Ok(vec![pair; 3]));
}

#[test]
fn a_broken_pair_is_named_by_line() {
    for (text, cause) in [
        ("\n1 2 3 4 5", "a.pairs, line 2: expected 6 numbers"),
        ("1 2 3 4 5 inf", "line 1: \"inf\" is not a finite"),
        ("1,5 2 3 4 5 6", "decimal comma"),
        ("1,2,3,4,5,6\n#REF!,2,3,4,5,6", "line 2: \"#REF!\" is not a number"),
        ("#N/A\t2\t3\t4\t5\t6", "line 1: \"#N/A\" is not a number"),
        ("1,,3,4,5,6,7", "line 1: a value between commas is missing"),
    ] {
        assert_refused(read_as("a.pairs", text, |path| read_pairs(path)), cause);
    }
}

#[test]
fn lengths_keep_double_precision() {
    let lengths = read_as("a.shortest", "1\r\n1234.56789012\r\n", |path| read_lengths(path));
    assert_eq!(lengths, Ok(vec![1.0, 1234.56789012]));
}

#[test]
fn a_file_without_pairs_is_refused() {
    assert_refused(
        read_as("a.pairs", "# start, goal\n", |path| read_pairs(path)),
        "a.pairs: has no lines of numbers",
    );
}
