//! The `#[resumable]` attribute, with which `yomi-engine` writes its rules. It serves no other crate.

mod syntax;
mod lower;
mod write;

use proc_macro::TokenStream;

mod keyword {
    syn::custom_keyword!(apart);
}

/// Lets a function stop at any call that is marked `.await`, and be entered again at that call.
///
/// No future is made. The function becomes a plain one whose arguments come as one
/// `Option<(..)>`, where `None` means "go on from where you stopped". It stops when an awaited call
/// gives an `Err`: it then saves which call that was, and returns the same `Err`.
///
/// Its first parameter, the *context*, is passed as it is and needs three methods: `save(value)`
/// pushes a value on a stack, `restore()` pops one, and `blank()` gives any value of the type.
/// Several values come as nested pairs, which must be pushed from left to right.
///
/// A parameter that is used after an `.await` is saved too, and so is a local that is declared as
/// `#[kept] let name: Type`, even while it is blank. Any other local ends at the next `.await`, at
/// the start of a loop that has one, and at the end of a branch that has one and does not return.
/// To use it later fails to compile:
///
/// ```compile_fail,E0425
/// # include!("../tests/support/quiz.rs");
/// #[resumable]
/// async fn twice(quiz: &mut Quiz) -> Flow<u8> {
///     let first = ask(quiz).await?;
///     let second = ask(quiz).await?;
///     Ok(first + second)
/// }
/// # fn main() {}
/// ```
///
/// ```
/// # include!("../tests/support/quiz.rs");
/// #[resumable]
/// async fn twice(quiz: &mut Quiz) -> Flow<u8> {
///     #[kept]
///     let first: u8 = ask(quiz).await?;
///     let second = ask(quiz).await?;
///     Ok(first + second)
/// }
/// # fn main() { assert_eq!(answered(&[3, 4], |quiz, start| twice(quiz, start.then_some(()))), 7) }
/// ```
///
/// An `.await` must be the first thing that its statement works out. It may stand in the bodies
/// and conditions of `if`, `match`, `while` and `loop`, where those are statements.
///
/// `#[resumable(apart)]` hands the body to the context's `apart(arguments, body)`, which may compile
/// it as a function of its own, for one kind of processor.
#[proc_macro_attribute]
pub fn resumable(option: TokenStream, function: TokenStream) -> TokenStream {
    syn::parse::<Option<keyword::apart>>(option)
        .and_then(|apart| write::function(syn::parse(function)?, apart.is_some()))
        .unwrap_or_else(syn::Error::into_compile_error)
        .into()
}
