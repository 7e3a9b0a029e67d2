//! Procedural macros of the Destructure engine. Use them through `destructure_engine`.

mod state;

use proc_macro::TokenStream;
use quote::quote;

/// Writes and reads a type's fields in the order they are declared.
///
/// A field marked `#[state(skip)]` is left out, and is `Default` when read back.
#[proc_macro_derive(State, attributes(state))]
pub fn derive_state(input: TokenStream) -> TokenStream {
    let input = syn::parse_macro_input!(input);
    state::derive(input).unwrap_or_else(syn::Error::into_compile_error).into()
}

/// On the GBA, compiles a function as ARM code and places it in IWRAM.
///
/// Whatever it calls must be `#[inline(always)]` or another kernel: any other call goes to ROM.
#[proc_macro_attribute]
pub fn kernel(_: TokenStream, function: TokenStream) -> TokenStream {
    let function = proc_macro2::TokenStream::from(function);
    // One section for each kernel, so that the linker drops those that a game never calls.
    let place = proc_macro::Span::call_site();
    let file = place.file().replace('\\', "/");
    let file = file.rsplit("src/").next().unwrap_or_default().replace('/', ".");
    // Not `.text_iwram`: in the linker script `.text*` comes first, and would keep it in ROM.
    let section = format!(".iwram.{file}.{}", place.line());
    quote! {
        #[cfg_attr(target_os = "none", unsafe(link_section = #section))]
        #[cfg_attr(target_os = "none", instruction_set(arm::a32), inline(never))]
        #function
    }
    .into()
}
