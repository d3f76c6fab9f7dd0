//! Puts the pieces together as a plain function.
//!
//! Each piece follows a labelled block that holds all those before it, so `break 'piece` jumps to
//! it, and no local of an earlier piece is in scope there. Resuming is one such jump. Where the
//! compiler sees that a call never resumes, what is left is the function as it was written.

use std::collections::BTreeSet;

use proc_macro2::{Span, TokenStream};
use quote::{ToTokens, format_ident, quote};
use syn::visit_mut::VisitMut;
use syn::{Error, FnArg, Ident, ItemFn, Result, parse_quote};

use crate::lower::{Call, Lowering, Piece, Start, Variable, result_of_call};
use crate::syntax::{Bindings, add_names, renamed, variable};

pub(crate) fn function(mut function: ItemFn, is_apart: bool) -> Result<TokenStream> {
    let (context, parameters) = take_parameters(&mut function)?;
    let mut lowering = Lowering::new(context.clone(), parameters.clone());
    let first_piece = lowering.block(&function.block.stmts, None)?;
    let writer = Writer { context: &context, all: flattened(&lowering.pieces) };

    let saved: Vec<_> =
        writer.calls().flat_map(|(piece, call)| writer.saved(piece, call)).collect();
    let is_saved = |it: &Variable| saved.iter().any(|other| other.name == it.name);
    // A parameter that is only used in a loop that never stops still has to reach that loop.
    let later: BTreeSet<_> = writer.all.iter().flat_map(|piece| names_in(piece)).collect();
    let outlasts = |it: &&Variable| is_saved(it) || later.contains(&it.name.to_string());
    let shared: Vec<_> = parameters.iter().filter(outlasts).chain(&lowering.kept).collect();
    let mut bindings = Bindings::default();
    bindings.visit_block_mut(&mut function.block);
    if let Some(name) = bindings.0.iter().find(|name| shared.iter().any(|it| it.name == **name)) {
        return Err(Error::new_spanned(name, "this hides a variable that is kept; rename it"));
    }

    let declarations = shared
        .iter()
        .map(|Variable { name, kind }| quote!(let mut #name: #kind = #context.blank();));
    let given: Vec<_> = (0..parameters.len()).map(|it| hidden(&format!("given_{it}"))).collect();
    let unpacking = parameters.iter().zip(&given).map(|(it, given)| {
        let (name, declares) = (&it.name, (!outlasts(&it)).then(|| quote!(let mut)));
        quote!(#declares #name = #given;)
    });
    let (arguments, stopped_at) = (hidden("arguments"), hidden("stopped_at"));
    let first_piece = quote! {
        let Some((#(#given,)*)) = #arguments else { unreachable!() };
        #(#unpacking)* #first_piece
    };
    let frame = writer.frame(quote!(#stopped_at));
    let body = writer.region(first_piece, &lowering.pieces);
    let mut body = quote! {
        #(#declarations)*
        let mut #stopped_at: u8 = 0;
        if #arguments.is_none() {
            #frame = #context.restore();
        }
        #body
    };
    if is_apart {
        let inner = hidden("context");
        let moved = renamed(body, &context, &inner);
        body =
            quote!(#context.apart(#arguments, #[inline(always)] |#inner, #arguments| { #moved }));
        function.attrs.push(parse_quote!(#[inline(always)]));
    }
    let ItemFn { attrs, vis, sig, .. } = function;
    Ok(quote! {
        #(#attrs)*
        #[allow(unreachable_code, unused_assignments, unused_labels, unused_mut)]
        #[allow(path_statements, redundant_semicolons, clippy::all)]
        #vis #sig { #body }
    })
}

fn hidden(name: &str) -> Ident {
    format_ident!("{name}", span = Span::mixed_site())
}

/// Gives the function its new signature. Returns the context and the other parameters.
fn take_parameters(function: &mut ItemFn) -> Result<(Ident, Vec<Variable>)> {
    let signature = &mut function.sig;
    let mut inputs = std::mem::take(&mut signature.inputs).into_iter();
    let (Some(first), Some(_)) = (inputs.next(), signature.asyncness.take()) else {
        return Err(Error::new_spanned(signature, "write an `async fn` that takes a context"));
    };
    let read = |input: &FnArg| match input {
        FnArg::Receiver(it) => {
            Ok(Variable { name: it.self_token.into(), kind: parse_quote!(Self) })
        }
        FnArg::Typed(it) => {
            Ok(Variable { name: variable(&it.pat)?.clone(), kind: (*it.ty).clone() })
        }
    };
    let parameters = inputs.map(|it| read(&it)).collect::<Result<Vec<_>>>()?;
    let (arguments, kinds) = (hidden("arguments"), parameters.iter().map(|it| &it.kind));
    signature.inputs = parse_quote!(#first, #arguments: Option<(#(#kinds,)*)>);
    Ok((read(&first)?.name, parameters))
}

fn flattened(pieces: &[Piece]) -> Vec<&Piece> {
    let with_inner = |piece| match piece {
        &Piece { start: Start::Loop { ref pieces, .. }, .. } => {
            [vec![piece], flattened(pieces)].concat()
        }
        _ => vec![piece],
    };
    pieces.iter().flat_map(with_inner).collect()
}

fn names_in(piece: &Piece) -> Vec<String> {
    let mut names = Vec::new();
    add_names(piece.code.clone(), &mut names);
    if let Start::Call(Call { expr, .. }) = &piece.start {
        // What is called is worked out again on resuming, unlike its arguments.
        add_names(quote!(#expr), &mut names);
    }
    names
}

struct Writer<'a> {
    context: &'a Ident,
    all: Vec<&'a Piece>,
}

impl Writer<'_> {
    fn calls(&self) -> impl Iterator<Item = (&Piece, &Call)> {
        self.all.iter().filter_map(|&piece| match &piece.start {
            Start::Call(call) => Some((piece, call)),
            _ => None,
        })
    }

    /// The variables that are named by any code that can run after a call.
    fn saved<'c>(&self, piece: &Piece, call: &'c Call) -> Vec<&'c Variable> {
        let (mut named, mut unread) = (BTreeSet::new(), names_in(piece));
        while let Some(name) = unread.pop() {
            let is_target = |it: &&&Piece| {
                it.label.ident == name
                    || matches!(&it.start, Start::Loop { again, .. } if again.ident == name)
            };
            if named.insert(name.clone()) {
                unread.extend(self.all.iter().filter(is_target).flat_map(|it| names_in(it)));
            }
        }
        call.scope.iter().filter(|it| named.contains(&it.name.to_string())).collect()
    }

    /// All that any call saves, and then `number`, as `((a, b), number)`. Every call saves the same,
    /// so that resuming restores it all at once.
    fn frame(&self, number: TokenStream) -> TokenStream {
        let saved = self.calls().flat_map(|(piece, call)| self.saved(piece, call));
        let names: BTreeSet<&Ident> = saved.map(|it| &it.name).collect();
        let values = names.into_iter().map(ToTokens::to_token_stream).chain([number]);
        values.reduce(|earlier, next| quote!((#earlier, #next))).unwrap_or_default()
    }

    /// The body of the function or of a loop.
    fn region(&self, first_piece: TokenStream, pieces: &[Piece]) -> TokenStream {
        let stopped_at = hidden("stopped_at");
        let (mut variables, mut jumps) = (Vec::new(), Vec::new());
        for Piece { label, start, .. } in pieces {
            match start {
                Start::Join => {}
                Start::Call(Call { number, arguments, .. }) => {
                    variables.push(arguments);
                    jumps.push(
                        quote!(#number => { #stopped_at = 0; #arguments = None; break #label; }),
                    );
                }
                Start::Loop { pieces, .. } => {
                    let inner = Writer { all: flattened(pieces), ..*self };
                    let numbers = inner.calls().map(|(_, call)| call.number);
                    jumps.push(quote!(#(#numbers => break #label,)*));
                }
            }
        }
        let start = quote!(match #stopped_at { #(#jumps)* _ => {} } #first_piece);
        let body = pieces.iter().fold(start, |before, piece| {
            let (label, code) = (&piece.label, self.piece(piece));
            quote!(#label: { #before } #code)
        });
        quote!(#(let #variables;)* #body)
    }

    fn piece(&self, piece: &Piece) -> TokenStream {
        let (context, code) = (self.context, &piece.code);
        match &piece.start {
            Start::Join => code.clone(),
            Start::Loop { again, pieces } => {
                let body = self.region(code.clone(), pieces);
                quote!(#again: loop { #body })
            }
            Start::Call(Call { number, expr, .. }) => {
                let saved = self.frame(quote!(#number));
                let (result, halt) = (result_of_call(), hidden("halt"));
                quote! {
                    let #result = match #expr {
                        Ok(#result) => #result,
                        Err(#halt) => {
                            #context.save(#saved);
                            return Err(#halt);
                        }
                    };
                    #code
                }
            }
        }
    }
}
