//! Cuts a function's body into pieces at each `.await`, and wherever paths meet after one.

use proc_macro2::{Span, TokenStream};
use quote::{ToTokens, format_ident, quote};
use syn::visit_mut::VisitMut;
use syn::{Error, Expr, Ident, Lifetime, Pat, Result, Stmt, Type, parse_quote};

use crate::syntax::{LoopExits, awaits, is_kept, only_returns, take_leading_call, variable};

/// A variable that can be saved.
#[derive(Clone)]
pub(crate) struct Variable {
    pub(crate) name: Ident,
    pub(crate) kind: Type,
}

/// Code that is reached by a jump to its label, and that ends in a jump or a return.
pub(crate) struct Piece {
    pub(crate) label: Lifetime,
    pub(crate) start: Start,
    pub(crate) code: TokenStream,
}

pub(crate) enum Start {
    /// Branches meet here.
    Join,
    /// The code is the start of a loop's body, and these are the other pieces of that body.
    Loop {
        again: Lifetime,
        pieces: Vec<Piece>,
    },
    Call(Call),
}

/// An awaited call.
pub(crate) struct Call {
    /// From 1, in the order written.
    pub(crate) number: u8,
    /// The variable through which its arguments come.
    pub(crate) arguments: Ident,
    pub(crate) expr: Expr,
    /// The parameters and kept locals that are in scope.
    pub(crate) scope: Vec<Variable>,
}

pub(crate) struct Lowering {
    /// The first parameter, which is never among a call's saved arguments.
    context: Ident,
    scope: Vec<Variable>,
    pub(crate) kept: Vec<Variable>,
    pub(crate) pieces: Vec<Piece>,
    calls: u8,
    labels: usize,
}

/// The jump to make at the end of a block, or `None` if its last value is the function's.
type Next<'a> = Option<&'a Expr>;

pub(crate) fn result_of_call() -> Ident {
    Ident::new("result_of_call", Span::mixed_site())
}

impl Lowering {
    pub(crate) fn new(context: Ident, scope: Vec<Variable>) -> Lowering {
        Lowering { context, scope, kept: Vec::new(), pieces: Vec::new(), calls: 0, labels: 0 }
    }

    /// The code of `block` up to its first cut. The rest is added to `self.pieces`.
    pub(crate) fn block(&mut self, block: &[Stmt], next: Next) -> Result<TokenStream> {
        let outer = self.scope.len();
        let code = self.statements(block, next);
        self.scope.truncate(outer);
        code
    }

    fn statements(&mut self, statements: &[Stmt], next: Next) -> Result<TokenStream> {
        let Some((first, rest)) = statements.split_first() else {
            return Ok(next.map(|jump| quote!(#jump;)).unwrap_or_default());
        };
        let (mut first, declared) = self.hoist(first)?;
        let leading = match &mut first {
            Stmt::Local(local) => local.init.as_mut().map(|init| &mut *init.expr),
            Stmt::Expr(expr, _) => Some(expr),
            _ => None,
        };
        let Some(call) = leading.and_then(|expr| take_leading_call(expr, &result_of_call())) else {
            self.scope.extend(declared);
            return self.statement(first, rest, next);
        };
        let (start, arguments) = self.call(call)?;
        let (variable, label) = (start.arguments.clone(), self.label());
        self.scope.extend(declared);
        self.piece(&label, Start::Call(start), |this| this.statement(first, rest, next))?;
        Ok(quote!(#variable = Some((#(#arguments,)*)); break #label;))
    }

    /// Turns the declaration of a kept local into an assignment to one that the whole function has.
    fn hoist(&mut self, statement: &Stmt) -> Result<(Stmt, Option<Variable>)> {
        let local = match statement {
            Stmt::Local(local) if is_kept(local) => local,
            _ => return Ok((statement.clone(), None)),
        };
        let (Pat::Type(typed), Some(init)) = (&local.pat, &local.init) else {
            return Err(Error::new_spanned(local, "give a kept local a type and a value"));
        };
        let (name, value) = (variable(&typed.pat)?.clone(), &init.expr);
        if self.scope.iter().any(|other| other.name == name) {
            return Err(Error::new_spanned(name, "a kept local cannot hide another; rename it"));
        }
        let assignment = parse_quote!(#name = #value;);
        let kept = Variable { name, kind: (*typed.ty).clone() };
        if self.kept.iter().all(|other| other.name != kept.name) {
            self.kept.push(kept.clone());
        }
        Ok((assignment, Some(kept)))
    }

    /// Takes the arguments out of an awaited call, which then gets them as one.
    fn call(&mut self, mut expr: Expr) -> Result<(Call, Vec<Expr>)> {
        self.calls += 1;
        let variable = format_ident!("arguments_{}", self.calls, span = Span::mixed_site());
        let given = match &mut expr {
            Expr::Call(call) => &mut call.args,
            Expr::MethodCall(call) => &mut call.args,
            other => return Err(Error::new_spanned(other, "only a call can be awaited")),
        };
        let is_context =
            |it: &Expr| matches!(it, Expr::Path(it) if it.path.is_ident(&self.context));
        let (context, arguments): (Vec<_>, Vec<_>) =
            std::mem::take(given).into_iter().partition(is_context);
        given.extend(context.into_iter().chain([parse_quote!(#variable)]));
        Ok((
            Call { number: self.calls, arguments: variable, expr, scope: self.scope.clone() },
            arguments,
        ))
    }

    /// `first` has no `.await` at its start.
    fn statement(&mut self, first: Stmt, rest: &[Stmt], next: Next) -> Result<TokenStream> {
        match first {
            Stmt::Expr(expr, _) if awaits(&expr) && rest.is_empty() => self.branches(expr, next),
            // The rest is as good as its `else`, and so keeps the locals.
            Stmt::Expr(Expr::If(mut it), _) if awaits(&it) && only_returns(&it) => {
                it.else_branch = Some((Default::default(), parse_quote!({ #(#rest)* })));
                self.branches(Expr::If(it), next)
            }
            Stmt::Expr(expr, _) if awaits(&expr) => {
                let label = self.label();
                let code = self.branches(expr, Some(&parse_quote!(break #label)))?;
                self.piece(&label, Start::Join, |this| this.statements(rest, next))?;
                Ok(code)
            }
            _ if awaits(&first) => Err(misplaced(&first)),
            Stmt::Expr(expr, None) if rest.is_empty() && next.is_none() => {
                Ok(quote!(return #expr;))
            }
            _ => {
                let rest = self.statements(rest, next)?;
                Ok(quote!(#first; #rest))
            }
        }
    }

    /// A statement that has an `.await` in one of its blocks.
    fn branches(&mut self, expr: Expr, next: Next) -> Result<TokenStream> {
        let alone = |expr: &Expr| [Stmt::Expr(expr.clone(), None)];
        match expr {
            Expr::Block(it) => self.block(&it.block.stmts, next),
            Expr::If(it) if !awaits(&it.cond) => {
                let (condition, then) = (&it.cond, self.block(&it.then_branch.stmts, next)?);
                let otherwise = match &it.else_branch {
                    Some((_, expr)) => self.block(&alone(expr), next)?,
                    None => self.block(&[], next)?,
                };
                Ok(quote!(if #condition { #then } else { #otherwise }))
            }
            Expr::Match(mut it) if !awaits(&it.expr) => {
                for arm in &mut it.arms {
                    let code = self.block(&alone(&arm.body), next)?;
                    *arm.body = Expr::Verbatim(quote!({ #code }));
                }
                Ok(it.into_token_stream())
            }
            Expr::While(it) => {
                let (condition, body) = (it.cond, it.body);
                self.branches(parse_quote!(loop { if #condition #body else { break; } }), next)
            }
            Expr::Loop(mut it) => {
                let (label, again) = (self.label(), self.label());
                let on_break = next.cloned().unwrap_or_else(|| parse_quote!(unreachable!()));
                let mut exits = LoopExits { on_break, on_continue: parse_quote!(continue #again) };
                exits.visit_block_mut(&mut it.body);
                let outer = std::mem::take(&mut self.pieces);
                let code = self.block(&it.body.stmts, Some(&exits.on_continue))?;
                let start =
                    Start::Loop { again, pieces: std::mem::replace(&mut self.pieces, outer) };
                self.pieces.push(Piece { label: label.clone(), start, code });
                Ok(quote!(break #label;))
            }
            other => Err(misplaced(&other)),
        }
    }

    /// Adds a piece ahead of those that its own code adds, so that every jump goes forward.
    fn piece(
        &mut self,
        label: &Lifetime,
        start: Start,
        code: impl FnOnce(&mut Self) -> Result<TokenStream>,
    ) -> Result<()> {
        let place = self.pieces.len();
        let code = code(self)?;
        self.pieces.insert(place, Piece { label: label.clone(), start, code });
        Ok(())
    }

    fn label(&mut self) -> Lifetime {
        self.labels += 1;
        Lifetime::new(&format!("'piece_{}", self.labels), Span::call_site())
    }
}

fn misplaced(code: &impl ToTokens) -> Error {
    Error::new_spanned(code, "an `.await` must be the first thing that its statement works out")
}
