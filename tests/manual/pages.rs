//! Finds the Rust in the manual's pages.

use std::collections::BTreeMap;
use std::fs;

/// The code under each heading that has any, by a name such as `physics: Drop a box`.
pub fn samples() -> BTreeMap<String, String> {
    let mut samples = BTreeMap::<_, String>::new();
    let files = fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/../../docs")).unwrap();
    for path in files.map(|entry| entry.unwrap().path()).filter(|path| path.is_file()) {
        let page = path.file_stem().unwrap().display();
        let (text, mut heading) = (fs::read_to_string(&path).unwrap(), "");
        let mut lines = text.lines();
        while let Some(line) = lines.next() {
            if let Some(language) = line.strip_prefix("```") {
                let code = Vec::from_iter(lines.by_ref().take_while(|&line| line != "```"));
                if language == "rust" {
                    let sample = samples.entry(format!("{page}: {heading}")).or_default();
                    sample.extend(code.into_iter().flat_map(|line| [line, "\n"]));
                }
            } else if line.starts_with('#') {
                heading = line.trim_start_matches(['#', ' ']);
            }
        }
    }
    samples
}
