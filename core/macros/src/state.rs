//! `#[derive(State)]`.

use proc_macro2::TokenStream;
use quote::{format_ident, quote};
use syn::ext::IdentExt;
use syn::{Data, DataEnum, DeriveInput, Error, Field, Fields, Member, Result, parse_quote};

pub fn derive(mut input: DeriveInput) -> Result<TokenStream> {
    let Methods { size, write, read, write_named, read_named } = match &input.data {
        Data::Struct(data) => of_struct(&data.fields)?,
        Data::Enum(data) => of_enum(data)?,
        Data::Union(_) => return Err(Error::new_spanned(input, "a union cannot be a State")),
    };
    let state = quote!(::destructure_engine::state);
    for parameter in input.generics.type_params_mut() {
        parameter.bounds.push(parse_quote!(#state::State));
    }
    let (name, result) = (&input.ident, quote!(::core::result::Result<Self, #state::ReadError>));
    let (parameters, arguments, bounds) = input.generics.split_for_impl();
    Ok(quote! {
        #[automatically_derived]
        impl #parameters #state::State for #name #arguments #bounds {
            const MAX_BYTES: ::core::option::Option<usize> = #size;

            fn write(&self, out: &mut impl #state::Sink) { #write }

            fn read(input: &mut #state::Reader<'_>) -> #result { #read }

            // No tool runs on the console, so its builds need not even compile these.
            #[cfg(not(target_os = "none"))]
            fn write_named(&self, out: &mut dyn #state::NamedSink) { #write_named }

            #[cfg(not(target_os = "none"))]
            #[inline(never)]
            fn read_named(input: &mut dyn #state::NamedSource) -> #result { #read_named }
        }
    })
}

/// The bodies of the trait's items.
struct Methods {
    size: TokenStream,
    write: TokenStream,
    read: TokenStream,
    write_named: TokenStream,
    read_named: TokenStream,
}

fn of_struct(fields: &Fields) -> Result<Methods> {
    let named = quote!(::destructure_engine::platform::named);
    let Parts { pattern, size, write, read, fields, read_named } = Parts::of(quote!(Self), fields)?;
    Ok(Methods {
        size,
        write: quote!(let #pattern = self; #write),
        read: quote!(Ok(#read)),
        write_named: quote!(let #pattern = self; #named::write_struct::<Self>(out, #fields);),
        read_named: quote!(Ok(#read_named)),
    })
}

fn of_enum(data: &DataEnum) -> Result<Methods> {
    let (state, platform) =
        (quote!(::destructure_engine::state), quote!(::destructure_engine::platform));
    let names = data.variants.iter().map(|variant| variant.ident.unraw().to_string());
    let names = quote!(&[#(#names),*]);
    let [mut sizes, mut writes, mut reads, mut named_writes, mut named_reads] =
        [const { Vec::new() }; 5];
    for (index, variant) in data.variants.iter().enumerate() {
        let tag = u8::try_from(index)
            .map_err(|_| Error::new_spanned(variant, "a State has at most 256 variants"))?;
        let name = &variant.ident;
        let Parts { pattern, size, write, read, fields, read_named } =
            Parts::of(quote!(Self::#name), &variant.fields)?;
        sizes.push(size);
        writes.push(quote!(#pattern => { #state::State::write(&#tag, out); #write }));
        reads.push(quote!(#tag => Ok(#read),));
        named_writes.push(quote! {
            #pattern => out.put_node(#platform::named::Node::Variant(variants, #index, #fields)),
        });
        named_reads.push(quote!(#index => Ok(#read_named),));
    }
    let otherwise = quote!(_ => Err(#state::ReadError::Invalid));
    Ok(Methods {
        size: quote! {
            #platform::size::sum(&[
                <u8 as #state::State>::MAX_BYTES,
                #platform::size::largest(&[#(#sizes),*]),
            ])
        },
        write: quote!(match self { #(#writes)* }),
        read: quote!(match <u8 as #state::State>::read(input)? { #(#reads)* #otherwise }),
        write_named: quote!(let variants = #names; match self { #(#named_writes)* }),
        read_named: quote!(match input.variant(#names) { #(#named_reads)* #otherwise }),
    })
}

/// The code for one struct or one variant.
struct Parts {
    pattern: TokenStream,
    size: TokenStream,
    write: TokenStream,
    read: TokenStream,
    /// What the pattern binds, with the names.
    fields: TokenStream,
    read_named: TokenStream,
}

impl Parts {
    fn of(path: TokenStream, fields: &Fields) -> Result<Self> {
        let (state, platform) =
            (quote!(::destructure_engine::state), quote!(::destructure_engine::platform));
        let [mut bindings, mut sizes, mut writes, mut reads, mut named, mut named_reads] =
            [const { Vec::new() }; 6];
        for (field, member) in fields.iter().zip(fields.members()) {
            if is_skipped(field)? {
                let default = quote!(#member: ::core::default::Default::default());
                reads.push(default.clone());
                named_reads.push(default);
                continue;
            }
            let (binding, ty) = (format_ident!("field_{}", bindings.len()), &field.ty);
            let name = match &member {
                Member::Named(name) => name.unraw().to_string(),
                Member::Unnamed(place) => place.index.to_string(),
            };
            bindings.push(quote!(#member: #binding,));
            sizes.push(quote!(<#ty as #state::State>::MAX_BYTES));
            writes.push(quote!(#state::Sink::put_value::<#ty>(out, #binding);));
            reads.push(quote!(#member: <#ty as #state::State>::read(input)?));
            named.push(quote!((#name, #binding)));
            named_reads.push(quote!(#member: #platform::named::read_field::<#ty>(input, #name)?));
        }
        Ok(Self {
            pattern: quote!(#path { #(#bindings)* .. }),
            size: quote!(#platform::size::sum(&[#(#sizes),*])),
            write: quote!(#(#writes)*),
            read: quote!(#path { #(#reads),* }),
            fields: quote!(&[#(#named),*]),
            read_named: quote!(#path { #(#named_reads),* }),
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
