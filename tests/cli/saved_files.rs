//! Models, levels and plans mean the same, however they were saved.

use crate::harness::Folder;

const MODEL: &str = r#"param LEVEL = """
    #####
    #S  #
    #####
    """
const MAP = grid(LEVEL)
state at: cells(MAP) = first(p for p in cells(MAP) where MAP[p] = "S")
operator go(by in {-1, 1}, far in {1}) {
    require MAP[at + (0, by * far)] = " "
    at += (0, by * far)
}
goal at = (len(MAP) - 1, 4)
"#;

#[test]
fn every_way_of_saving_gives_the_same_result() {
    let ways: [fn(&str) -> Vec<u8>; 6] = [
        |text| format!("\u{feff}{text}").into(),
        |text| format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect(),
        |text| text.replace('\n', "\r\n").into(),
        |text| text.replace("    ", "\t").replace(", ", ",\t").into(),
        |text| text.replace("  ", " \u{a0}").replace(", ", ",\u{a0}").into(),
        |text| format!("\n{text}\n\n").into(),
    ];
    for (way, saved) in ways.iter().enumerate() {
        let folder = (Folder::new().file("my modèle.puz", saved(MODEL)))
            .file("my niveau é.txt", saved("#####\n#S  #\n#####\n"))
            .file("my plan é.txt", saved("go(1, 1)\ngo(1, 1)\n"));
        let verify = ["verify", "my modèle.puz", "my plan é.txt", "--json", "--set", "LEVEL=@my niveau é.txt"];
        for arguments in [&verify[..4], &verify] {
            assert_eq!(folder.puzzle(arguments).json()["status"], "valid", "way {way}, {arguments:?}");
        }
    }
}
