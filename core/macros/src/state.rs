//! `#[derive(State)]`.

use proc_macro2::TokenStream;
use quote::{format_ident, quote};
use syn::{Data, DeriveInput, Error, Field, Fields, Result, parse_quote};

pub fn derive(mut input: DeriveInput) -> Result<TokenStream> {
    let state = quote!(::destructure_engine::state);
    let (size, write, read) = match &input.data {
        Data::Struct(data) => {
            let Parts { pattern, size, write, read } = Parts::of(quote!(Self), &data.fields)?;
            (size, quote!(let #pattern = self; #write), quote!(Ok(#read)))
        }
        Data::Enum(data) => {
            let (mut sizes, mut writes, mut reads) = (Vec::new(), Vec::new(), Vec::new());
            for (index, variant) in data.variants.iter().enumerate() {
                let tag = u8::try_from(index)
                    .map_err(|_| Error::new_spanned(variant, "a State has at most 256 variants"))?;
                let name = &variant.ident;
                let Parts { pattern, size, write, read } =
                    Parts::of(quote!(Self::#name), &variant.fields)?;
                sizes.push(size);
                writes.push(quote!(#pattern => { #state::State::write(&#tag, out); #write }));
                reads.push(quote!(#tag => Ok(#read),));
            }
            let read = quote! {
                match <u8 as #state::State>::read(input)? {
                    #(#reads)*
                    _ => Err(#state::ReadError::Invalid),
                }
            };
            let size = quote! {
                ::destructure_engine::platform::size::sum(&[
                    <u8 as #state::State>::MAX_BYTES,
                    ::destructure_engine::platform::size::largest(&[#(#sizes),*]),
                ])
            };
            (size, quote!(match self { #(#writes)* }), read)
        }
        Data::Union(_) => return Err(Error::new_spanned(input, "a union cannot be a State")),
    };

    for parameter in input.generics.type_params_mut() {
        parameter.bounds.push(parse_quote!(#state::State));
    }
    let name = &input.ident;
    let (parameters, arguments, bounds) = input.generics.split_for_impl();
    Ok(quote! {
        #[automatically_derived]
        impl #parameters #state::State for #name #arguments #bounds {
            const MAX_BYTES: ::core::option::Option<usize> = #size;

            fn write(&self, out: &mut impl #state::Sink) { #write }

            fn read(input: &mut #state::Reader<'_>) -> ::core::result::Result<Self, #state::ReadError> {
                #read
            }
        }
    })
}

/// The code for one struct or one variant.
struct Parts {
    pattern: TokenStream,
    size: TokenStream,
    write: TokenStream,
    read: TokenStream,
}

impl Parts {
    fn of(path: TokenStream, fields: &Fields) -> Result<Self> {
        let state = quote!(::destructure_engine::state::State);
        let (mut bindings, mut writes, mut reads) = (Vec::new(), Vec::new(), Vec::new());
        let mut sizes = Vec::new();
        for (field, member) in fields.iter().zip(fields.members()) {
            if is_skipped(field)? {
                reads.push(quote!(#member: ::core::default::Default::default()));
                continue;
            }
            let (binding, ty) = (format_ident!("field_{}", bindings.len()), &field.ty);
            bindings.push(quote!(#member: #binding,));
            sizes.push(quote!(<#ty as #state>::MAX_BYTES));
            writes
                .push(quote!(::destructure_engine::state::Sink::put_value::<#ty>(out, #binding);));
            reads.push(quote!(#member: <#ty as #state>::read(input)?));
        }
        Ok(Self {
            pattern: quote!(#path { #(#bindings)* .. }),
            size: quote!(::destructure_engine::platform::size::sum(&[#(#sizes),*])),
            write: quote!(#(#writes)*),
            read: quote!(#path { #(#reads),* }),
        })
    }
}

fn is_skipped(field: &Field) -> Result<bool> {
    let Some(attribute) = field.attrs.iter().find(|it| it.path().is_ident("state")) else {
        return Ok(false);
    };
    match attribute.parse_args::<syn::Ident>() {
        Ok(word) if word == "skip" => Ok(true),
        _ => Err(Error::new_spanned(attribute, "expected `#[state(skip)]`")),
    }
}
