//! Finding and replacing things in a function's syntax.

use proc_macro2::{Group, Spacing, TokenStream, TokenTree};
use quote::ToTokens;
use syn::visit_mut::{self, VisitMut};
use syn::{Expr, ExprIf, Ident, Pat, PatIdent, Stmt, parse_quote};

/// Whether `code` has an `.await` anywhere.
pub(crate) fn awaits(code: &impl ToTokens) -> bool {
    fn scan(tokens: TokenStream) -> bool {
        tokens.into_iter().any(|token| match token {
            TokenTree::Group(group) => scan(group.stream()),
            TokenTree::Ident(word) => word == "await",
            _ => false,
        })
    }
    scan(code.to_token_stream())
}

/// Adds the variables and labels that `code` may name. Fields and methods are left out.
pub(crate) fn add_names(code: TokenStream, names: &mut Vec<String>) {
    let (mut is_member, mut is_joined) = (false, false);
    for token in code {
        let punctuation = match token {
            TokenTree::Group(group) => {
                add_names(group.stream(), names);
                None
            }
            TokenTree::Ident(word) => {
                names.extend((!is_member).then(|| word.to_string()));
                None
            }
            TokenTree::Punct(mark) => Some(mark),
            TokenTree::Literal(_) => None,
        };
        let dot = punctuation.filter(|mark| mark.as_char() == '.');
        // The second dot of a range is followed by a variable.
        is_member = dot.is_some() && !is_joined;
        is_joined = dot.is_some_and(|dot| dot.spacing() == Spacing::Joint);
    }
}

/// If the first thing that `expr` works out is an awaited call, swaps that for `result`, and gives
/// the call.
pub(crate) fn take_leading_call(expr: &mut Expr, result: &Ident) -> Option<Expr> {
    let (call, replacement) = match expr {
        Expr::Await(awaited) => ((*awaited.base).clone(), parse_quote!(Ok(#result))),
        Expr::Try(tried) => match &*tried.expr {
            Expr::Await(awaited) => ((*awaited.base).clone(), parse_quote!(#result)),
            _ => return take_leading_call(&mut tried.expr, result),
        },
        _ => {
            let first: &mut Expr = match expr {
                Expr::Assign(it) => &mut it.right,
                Expr::Binary(it) => &mut it.left,
                Expr::Call(it) => it.args.first_mut()?,
                Expr::If(it) => &mut it.cond,
                Expr::Let(it) => &mut it.expr,
                Expr::Match(it) => &mut it.expr,
                Expr::MethodCall(it) => &mut it.receiver,
                Expr::Paren(it) => &mut it.expr,
                Expr::Return(it) => it.expr.as_mut()?,
                Expr::Unary(it) => &mut it.expr,
                _ => return None,
            };
            return take_leading_call(first, result);
        }
    };
    *expr = replacement;
    Some(call)
}

/// Points the `break` and `continue` of one loop at new places.
pub(crate) struct LoopExits {
    pub(crate) on_break: Expr,
    pub(crate) on_continue: Expr,
}

impl VisitMut for LoopExits {
    fn visit_expr_mut(&mut self, expr: &mut Expr) {
        match expr {
            Expr::Break(it) if it.label.is_none() => *expr = self.on_break.clone(),
            Expr::Continue(it) if it.label.is_none() => *expr = self.on_continue.clone(),
            Expr::Loop(_) | Expr::While(_) | Expr::ForLoop(_) | Expr::Closure(_) => {}
            _ => visit_mut::visit_expr_mut(self, expr),
        }
    }
}

/// Collects the variables that patterns bind, outside closures.
#[derive(Default)]
pub(crate) struct Bindings(pub(crate) Vec<Ident>);

impl VisitMut for Bindings {
    fn visit_pat_ident_mut(&mut self, pattern: &mut PatIdent) {
        self.0.push(pattern.ident.clone());
    }

    fn visit_local_mut(&mut self, local: &mut syn::Local) {
        if !is_kept(local) {
            visit_mut::visit_local_mut(self, local);
        }
    }

    fn visit_expr_closure_mut(&mut self, _: &mut syn::ExprClosure) {}
}

pub(crate) fn is_kept(local: &syn::Local) -> bool {
    local.attrs.iter().any(|attribute| attribute.path().is_ident("kept"))
}

/// The variable of a pattern that is nothing more.
pub(crate) fn variable(pattern: &Pat) -> syn::Result<&Ident> {
    match pattern {
        Pat::Ident(it) => Ok(&it.ident),
        _ => Err(syn::Error::new_spanned(pattern, "write a plain name here")),
    }
}

/// `code` with `new` wherever it has `old`.
pub(crate) fn renamed(code: TokenStream, old: &Ident, new: &Ident) -> TokenStream {
    let rename = |token| match token {
        TokenTree::Ident(name) if name == *old => new.clone().into(),
        TokenTree::Group(group) => {
            let mut inner = Group::new(group.delimiter(), renamed(group.stream(), old, new));
            inner.set_span(group.span());
            inner.into()
        }
        other => other,
    };
    code.into_iter().map(rename).collect()
}

/// Whether an `if` has no `else`, and a block that ends in `return`.
pub(crate) fn only_returns(branch: &ExprIf) -> bool {
    let last = branch.then_branch.stmts.last();
    branch.else_branch.is_none() && matches!(last, Some(Stmt::Expr(Expr::Return(_), _)))
}
