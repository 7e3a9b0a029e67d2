//! Procedural macros of the Destructure engine. Use them through `destructure_engine`.

mod kernel;
mod optional;
mod state;

use proc_macro::TokenStream;

/// Writes and reads a type's fields in the order they are declared, and gives tools their names.
///
/// A field marked `#[state(skip)]` is left out, and is `Default` when read back.
#[proc_macro_derive(State, attributes(state))]
pub fn derive_state(input: TokenStream) -> TokenStream {
    let input = syn::parse_macro_input!(input);
    state::derive(input).unwrap_or_else(syn::Error::into_compile_error).into()
}

// The engine's `memory` module documents it.
#[expect(missing_docs)]
#[proc_macro_attribute]
pub fn kernel(overlay: TokenStream, function: TokenStream) -> TokenStream {
    let function = syn::parse_macro_input!(function);
    let expanded = kernel::loading_its_overlay(overlay.into(), &function);
    expanded.unwrap_or_else(syn::Error::into_compile_error).into()
}

/// As `#[kernel]`, for the engine's own functions whose callers have loaded the overlay: a call does
/// not check, and assembly can make it.
#[proc_macro_attribute]
pub fn inner_kernel(overlay: TokenStream, function: TokenStream) -> TokenStream {
    let function = syn::parse_macro_input!(function);
    let expanded = kernel::in_overlay(overlay.into(), &function);
    expanded.unwrap_or_else(syn::Error::into_compile_error).into()
}

/// As `#[inner_kernel]` if the function's `const KERNEL: bool` is true, and otherwise a function in
/// ROM: for work that is not always enough to pay for loading its overlay.
#[proc_macro_attribute]
pub fn kernel_or_rom(overlay: TokenStream, function: TokenStream) -> TokenStream {
    let function = syn::parse_macro_input!(function);
    let expanded = kernel::in_overlay_and_rom(overlay.into(), &function);
    expanded.unwrap_or_else(syn::Error::into_compile_error).into()
}

/// As `#[kernel]`, for the few of the engine's that are in no overlay, and so always in IWRAM.
#[proc_macro_attribute]
pub fn resident_kernel(_: TokenStream, function: TokenStream) -> TokenStream {
    kernel::resident(&syn::parse_macro_input!(function)).into()
}

/// `optional!(name: Type = pointer)` is a function pointer as an `Option`: `None` in a ROM that has
/// no [`link_optional!`] of that name.
#[proc_macro]
pub fn optional(input: TokenStream) -> TokenStream {
    optional::define(syn::parse_macro_input!(input)).into()
}

/// Makes a ROM have an [`optional!`] part if it has the function that this is in. It is no code.
#[proc_macro]
pub fn link_optional(name: TokenStream) -> TokenStream {
    optional::link(&syn::parse_macro_input!(name)).into()
}
