//! `#[kernel]`: a function in an overlay, and the one in ROM that loads it and calls it.

use proc_macro2::TokenStream;
use quote::{format_ident, quote};
use syn::{Error, FnArg, ItemFn, Result, parse_quote};

/// As the linker script's sections are named, and as the engine's `Overlay`.
const OVERLAYS: [&str; 5] = ["tick", "solver", "sound", "draw", "load"];

/// Those that hold only the engine's own kernels.
const INNER_OVERLAYS: [&str; 8] =
    ["integrate", "paint", "walk", "sleep", "links", "terrain", "slopes", "turn"];

/// The function as it is, placed in its overlay.
pub fn in_overlay(overlay: TokenStream, function: &ItemFn) -> Result<TokenStream> {
    let name = parse_overlay(overlay)?;
    // These take turns in a busy frame, and a byte costs more to copy than unrolling saves.
    let is_copied_often =
        name == "solver" || INNER_OVERLAYS.contains(&name) && !matches!(name, "paint" | "turn");
    let small = is_copied_often.then(|| quote!(#[cfg_attr(target_os = "none", optimize(size))]));
    let placed = placed(&format!(".overlay.{name}"), function);
    Ok(quote!(#small #placed))
}

/// The function twice, in its overlay and in ROM, behind one that chooses by its `const KERNEL`.
pub fn in_overlay_and_rom(overlay: TokenStream, function: &ItemFn) -> Result<TokenStream> {
    let ItemFn { attrs, vis, sig, block } = function;
    if sig.receiver().is_some() || sig.generics.const_params().all(|it| it.ident != "KERNEL") {
        return Err(Error::new_spanned(
            sig,
            "this takes a free function with `const KERNEL: bool`",
        ));
    }
    let named = |name: &str| syn::Signature { ident: format_ident!("{name}"), ..sig.clone() };
    let (in_kernel, in_rom) = (named("kernel"), named("in_rom"));
    let kernel = in_overlay(overlay, &parse_quote!(#in_kernel #block))?;
    let (outer, arguments) = with_plain_arguments(sig);
    Ok(quote! {
        #(#attrs)*
        #[inline(always)]
        #vis #outer {
            #kernel
            #[inline(never)]
            #in_rom #block
            if KERNEL { kernel::<KERNEL>(#(#arguments),*) } else { in_rom::<KERNEL>(#(#arguments),*) }
        }
    })
}

/// A signature whose arguments are only names, and those names.
fn with_plain_arguments(sig: &syn::Signature) -> (syn::Signature, Vec<TokenStream>) {
    let (mut outer, mut arguments) = (sig.clone(), Vec::new());
    for (index, input) in outer.inputs.iter_mut().enumerate() {
        arguments.push(match input {
            FnArg::Receiver(_) => quote!(self),
            FnArg::Typed(typed) => {
                let name = format_ident!("argument_{index}");
                typed.pat = parse_quote!(#name);
                quote!(#name)
            }
        });
    }
    (outer, arguments)
}

/// The function as it is, in IWRAM for good.
pub fn resident(function: &ItemFn) -> TokenStream {
    placed(".iwram", function)
}

/// The function in its overlay, behind one of the same signature that loads it first.
pub fn loading_its_overlay(overlay: TokenStream, function: &ItemFn) -> Result<TokenStream> {
    let overlay = parse_overlay(overlay)?;
    let variant = format_ident!("{}{}", overlay[..1].to_uppercase(), overlay[1..]);
    let ItemFn { attrs, vis, sig, .. } = function;
    if sig.constness.is_some() || sig.asyncness.is_some() {
        return Err(Error::new_spanned(sig, "a kernel cannot be `const` or `async`"));
    }

    let mut inner = function.clone();
    inner.vis = syn::Visibility::Inherited;
    inner.attrs.retain(|it| !it.path().is_ident("doc") && !it.path().is_ident("inline"));
    let outer_attrs = attrs.iter().filter(|it| {
        ["doc", "must_use", "deprecated", "allow"].iter().any(|name| it.path().is_ident(name))
    });

    let (outer, arguments) = with_plain_arguments(sig);
    let generics = sig.generics.params.iter().filter_map(|param| match param {
        syn::GenericParam::Type(it) => Some(&it.ident),
        syn::GenericParam::Const(it) => Some(&it.ident),
        syn::GenericParam::Lifetime(_) => None,
    });

    // A function inside another cannot have `self`, so a method's goes beside it.
    let is_method = sig.receiver().is_some();
    inner.sig.ident = format_ident!(
        "{}",
        if is_method { format!("{}_kernel", sig.ident) } else { "kernel".into() }
    );
    let (name, placed) = (&inner.sig.ident, placed(&format!(".overlay.{overlay}"), &inner));
    let (path, beside, inside) = match is_method {
        true => (quote!(Self::#name), Some(placed), None),
        false => (quote!(#name), None, Some(placed)),
    };
    let call = quote!(#path::<#(#generics),*>(#(#arguments),*));
    let call = if sig.unsafety.is_some() { quote!(unsafe { #call }) } else { call };
    Ok(quote! {
        #beside

        #(#outer_attrs)*
        #[inline(always)]
        #[allow(unused_mut)]
        #vis #outer {
            #inside
            ::destructure_engine::platform::Overlay::#variant.load();
            #call
        }
    })
}

fn parse_overlay(argument: TokenStream) -> Result<&'static str> {
    let is_engine = std::env::var("CARGO_PKG_NAME").is_ok_and(|it| it == "destructure-engine");
    let inner = INNER_OVERLAYS.into_iter().filter(|_| is_engine);
    let given = argument.to_string();
    OVERLAYS.into_iter().chain(inner).find(|&name| name == given).ok_or_else(|| {
        let names = OVERLAYS.join(", ");
        let message = format!(
            "a kernel names its overlay, as in `#[kernel(tick)]`\n  help: the overlays are {names}"
        );
        Error::new_spanned(argument, message)
    })
}

fn placed(prefix: &str, function: &ItemFn) -> TokenStream {
    // One section for each kernel, so that the linker drops those that a game never calls.
    let place = proc_macro::Span::call_site();
    let file = place.file().replace('\\', "/");
    let file = file.rsplit("src/").next().unwrap_or_default().replace('/', ".");
    let section = format!("{prefix}.{file}.{}", place.line());
    quote! {
        #[cfg_attr(target_os = "none", unsafe(link_section = #section))]
        #[cfg_attr(target_os = "none", instruction_set(arm::a32), inline(never))]
        #function
    }
}
