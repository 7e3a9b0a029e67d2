//! Brings the manual's code into a test.

mod pages;

use proc_macro::TokenStream;

/// `sample!("physics: Drop a box")` is the code under that heading of that page.
///
/// Where the manual leaves something out with `// ...`, it calls the test's own `the_rest!()`.
#[proc_macro]
pub fn sample(name: TokenStream) -> TokenStream {
    let name = name.to_string();
    let code = pages::samples().remove(name.trim_matches('"'));
    let code = code.unwrap_or_else(|| panic!("the manual has no code at {name}"));
    code.replace("// ...", "the_rest!();").parse().expect("its brackets match")
}
