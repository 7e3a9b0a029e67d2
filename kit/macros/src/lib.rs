//! `#[derive(Plugin)]`. Use it through `destructure_kit`.

use proc_macro2::TokenStream;
use quote::quote;
use syn::{Data, DeriveInput, Error, Result};

/// Makes one plug-in of a struct whose fields are plug-ins. Each call goes to them in their order.
#[proc_macro_derive(Plugin)]
pub fn derive_plugin(input: proc_macro::TokenStream) -> proc_macro::TokenStream {
    let input = syn::parse_macro_input!(input);
    derive(&input).unwrap_or_else(Error::into_compile_error).into()
}

fn derive(input: &DeriveInput) -> Result<TokenStream> {
    let fields = match &input.data {
        Data::Struct(data) if input.generics.params.is_empty() => &data.fields,
        _ => {
            let problem = "`Plugin` is derived for a struct of plug-ins, with no generics";
            return Err(Error::new_spanned(&input.ident, problem));
        }
    };
    let (kit, engine) = (quote!(::destructure_kit), quote!(::destructure_engine::prelude));
    let (name, members) = (&input.ident, Vec::from_iter(fields.members()));
    let types = Vec::from_iter(fields.iter().map(|field| &field.ty));
    // The trait cannot join its parts' lists itself, as their lengths would be generic there.
    let joined = |list: TokenStream| {
        quote! {{
            const LISTS: &[&[&str]] = &[#(<#types as #kit::Plugin>::#list),*];
            const COUNT: usize = {
                let (mut count, mut list) = (0, 0);
                while list < LISTS.len() {
                    (count, list) = (count + LISTS[list].len(), list + 1);
                }
                count
            };
            const JOINED: [&str; COUNT] = {
                let (mut all, mut at, mut list, mut item) = ([""; COUNT], 0, 0, 0);
                while at < COUNT {
                    if item == LISTS[list].len() {
                        (list, item) = (list + 1, 0);
                    } else {
                        all[at] = LISTS[list][item];
                        (at, item) = (at + 1, item + 1);
                    }
                }
                all
            };
            &JOINED
        }}
    };
    let (classes, layers) = (joined(quote!(CLASSES)), joined(quote!(LAYERS)));
    let play = quote!(&mut #kit::Play<'_, '_>);
    Ok(quote! {
        #[automatically_derived]
        impl #kit::Plugin for #name {
            const CLASSES: &'static [&'static str] = #classes;
            const LAYERS: &'static [&'static str] = #layers;

            fn reset(&mut self) {
                #(#kit::Plugin::reset(&mut self.#members);)*
            }

            fn spawn(&mut self, cx: #play, object: &#engine::Object) -> Option<#engine::BodyId> {
                let class = object.class();
                #(if <#types as #kit::Plugin>::CLASSES.contains(&class) {
                    return #kit::Plugin::spawn(&mut self.#members, cx, object);
                })*
                None
            }

            #[inline]
            fn input(&mut self, cx: #play) {
                #(#kit::Plugin::input(&mut self.#members, cx);)*
            }

            #[inline]
            fn tick(&mut self, cx: #play) {
                #(#kit::Plugin::tick(&mut self.#members, cx);)*
            }

            #[inline]
            fn react(&mut self, cx: #play) {
                #(#kit::Plugin::react(&mut self.#members, cx);)*
            }

            fn receive(&mut self, cx: #play, message: &#kit::Message) {
                #(#kit::Plugin::receive(&mut self.#members, cx, message);)*
            }

            #[inline]
            fn draw(&self, view: &#kit::View<'_, '_>, canvas: &mut #engine::Canvas<'_>) {
                #(#kit::Plugin::draw(&self.#members, view, canvas);)*
            }

            #[inline]
            fn draw_ui(&self, view: &#kit::View<'_, '_>, canvas: &mut #engine::Canvas<'_>) {
                #(#kit::Plugin::draw_ui(&self.#members, view, canvas);)*
            }

            fn state_of(&self, body: #engine::Body<'_>) -> Option<&'static str> {
                None #(.or_else(|| #kit::Plugin::state_of(&self.#members, body)))*
            }
        }
    })
}
