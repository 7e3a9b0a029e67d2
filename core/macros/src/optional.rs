//! `optional!` and `link_optional!`, which the engine's `memory::optional` explains.

use proc_macro2::TokenStream;
use quote::quote;
use syn::parse::{Parse, ParseStream};
use syn::{Expr, Ident, Result, Token, Type};

/// `name: Type = pointer`.
pub struct Optional {
    name: Ident,
    kind: Type,
    pointer: Expr,
}

impl Parse for Optional {
    fn parse(input: ParseStream<'_>) -> Result<Self> {
        let (name, _, kind) = (input.parse()?, input.parse::<Token![:]>()?, input.parse()?);
        input.parse::<Token![=]>()?;
        Ok(Self { name, kind, pointer: input.parse()? })
    }
}

pub fn define(Optional { name, kind, pointer }: Optional) -> TokenStream {
    let (symbol, section) = (symbol(&name), format!(".optional.{name}"));
    let linked = format!("__optional_{name}");
    quote! {{
        #[cfg(target_os = "none")]
        let pointer = {
            #[unsafe(export_name = #symbol)]
            #[unsafe(link_section = #section)]
            static POINTER: #kind = #pointer;
            unsafe extern "Rust" {
                #[link_name = #linked]
                safe static LINKED: Option<#kind>;
            }
            LINKED
        };
        #[cfg(not(target_os = "none"))]
        let pointer: Option<#kind> = Some(#pointer);
        pointer
    }}
}

pub fn link(name: &Ident) -> TokenStream {
    // A relocation that changes nothing, but that the linker follows.
    let relocation = format!(".reloc ., R_ARM_NONE, {}", symbol(name));
    quote! {
        #[cfg(target_os = "none")]
        unsafe {
            ::core::arch::asm!(#relocation, options(nomem, nostack, preserves_flags));
        }
    }
}

fn symbol(name: &Ident) -> String {
    format!("destructure_optional_{name}")
}
