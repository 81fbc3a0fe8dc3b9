//! `solve --html`. Where Chromium is installed, the page is also worked by keyboard.

use crate::harness::{AWKWARD, Folder, external};
use serde_json::{Value as Json, json};

/// Presses keys in the page, and reports what it shows after each group of them.
const DRIVER: &str = include_str!("page_driver.js");

fn page(folder: &Folder, arguments: &[&str]) -> String {
    folder.puzzle(&[&["solve", "--html", "page.html"], arguments].concat());
    folder.read("page.html")
}

fn data(page: &str) -> Json {
    let (_, rest) = page.split_once(r#"id="data">"#).unwrap();
    serde_json::from_str(rest.split_once("</script>").unwrap().0).unwrap()
}

/// What the page shows after each group of keys, unless there is no browser.
fn browse(folder: Folder, arguments: &[&str], keys: Json) -> Option<Json> {
    let driven =
        page(&folder, arguments).replace("</body>", &format!("<script>const KEYS = {keys};{DRIVER}</script></body>"));
    let folder = folder.file("driven.html", driven);
    let profile = format!("--user-data-dir={}", folder.path("profile").display());
    let address = folder.path("driven.html").display().to_string();
    let offline = ["--disable-background-networking", "--disable-component-update", "--disable-sync", "--disable-quic"];
    let usual = ["--headless", "--disable-gpu", "--no-first-run", "--virtual-time-budget=60000", "--dump-dom"];
    let flags = [&offline[..], &usual, sandbox(&folder), &[&profile, &address]].concat();
    let dom = external("chromium", &flags, &folder)?;
    let report =
        dom.split_once("<pre id=\"report\">").expect("the page's script ran").1.split_once("</pre>").unwrap().0;
    Some(serde_json::from_str(&report.replace("&lt;", "<").replace("&gt;", ">").replace("&amp;", "&")).unwrap())
}

/// Chromium refuses to start as root with its sandbox on.
fn sandbox(folder: &Folder) -> &'static [&'static str] {
    if external("id", &["-u"], folder).is_some_and(|user| user.trim() == "0") { &["--no-sandbox"] } else { &[] }
}

#[test]
fn a_solution_and_its_search_are_stepped_through_by_keyboard() {
    let keys = json!([["ArrowRight"], [" "], ["v", "ArrowRight", "ArrowRight"], ["End", "ArrowLeft", "d"]]);
    let Some(seen) = browse(Folder::new().copy("puzzles/romania.puz"), &["romania.puz", "--algo", "astar"], keys)
    else {
        return;
    };
    assert_eq!([&seen[0]["caption"], &seen[0]["board"]], ["Move 1: drive(Sibiu)", "at = Sibiu"]);
    assert_eq!([&seen[1]["counter"], &seen[1]["board"]], ["4 / 4", "at = Bucharest"]);
    assert_eq!(seen[2]["open"], json!(["Rimnicu", "Fagaras", "Timisoara", "Zerind", "Oradea"]));
    assert_eq!((&seen[2]["closed"], &seen[2]["nodes"]), (&json!(["Arad", "Sibiu"]), &json!(8)));
    assert_eq!(seen[3]["open"][0], "Bucharest");
    assert_ne!(seen[3]["background"], seen[2]["background"]);
}

#[test]
fn a_game_tree_grows_with_its_cuts() {
    let folder = Folder::new().copy("tests/cases/models/game_tree.puz");
    let Some(seen) = browse(folder, &["game_tree.puz"], json!([["v"], ["End"]])) else { return };
    assert_eq!([&seen[0]["nodes"], &seen[1]["nodes"], &seen[1]["cut"]], [1, 13, 2]);
    assert_eq!(seen[1]["caption"], "At the root: value 3.");
}

#[test]
fn awkward_text_stays_text() {
    let folder = Folder::with_model(AWKWARD);
    let html = page(&folder, &["model.puz"]);
    assert_eq!((html.matches("</script>").count(), html.matches("<b>").count()), (2, 0));
    let Some(seen) = browse(folder, &["model.puz"], json!([["End"], ["v", "End"]])) else { return };
    let text = r#"</script><b>"a_b" \n $x$ &amp;"#;
    for part in ["title", "caption", "board"] {
        assert!(seen[0][part].as_str().unwrap().contains(text), "{seen}");
    }
    assert_eq!([&seen[0]["bold"], &seen[1]["bold"]], [0, 0]);
}

#[test]
fn the_page_of_a_long_search_is_small_and_says_what_it_leaves_out() {
    let model = "state n: 0..5000 = 0\noperator up { require n < 5000; n += 1 }\ngoal n = 5000";
    let html = page(&Folder::with_model(model), &["model.puz"]);
    assert!(html.len() < 2 << 20 && !html.contains("http:") && !html.contains("https:"));
    let data = data(&html);
    assert_eq!(data["line"]["notice"], "The page has room for the first 2,047 of 5,000 moves.");
    assert_eq!(data["search"]["notice"], "The page holds only the beginning of this search.");
}

#[test]
fn a_search_without_a_solution_has_a_page_too() {
    let folder = Folder::new().copy("tests/cases/models/water_jugs.puz");
    let html = page(&folder, &["water_jugs.puz", "--set", "TARGET=5"]);
    let data = data(&html);
    assert!(html.contains("<p>Unsolvable") && data["line"].is_null());
    assert!(html.contains("<summary>Why there is no solution</summary>") && html.contains("14 states can be reached"));
    // The opening frame, and one for each of the 14 states.
    assert_eq!(data["search"]["frames"].as_array().unwrap().len(), 15);
}
