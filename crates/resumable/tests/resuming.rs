//! A resumed function gives what its text says, read straight through.

include!("support/quiz.rs");

/// Adds answers up to the first 0, leaves out each 9, and asks again for one that is over `most`.
#[resumable]
async fn sum(quiz: &mut Quiz, most: u8) -> Flow<u8> {
    #[kept]
    let mut total: u8 = 0;
    loop {
        #[kept]
        let mut number: u8 = ask(quiz).await?;
        match number {
            0 => break,
            9 => continue,
            _ => {
                while number > most {
                    number = ask(quiz).await?;
                }
            }
        }
        total += number;
    }
    Ok(total)
}

#[resumable]
async fn factorial_of_sums(quiz: &mut Quiz, depth: u8) -> Flow<u8> {
    if depth == 0 {
        return Ok(1);
    }
    #[kept]
    let own: u8 = sum(quiz, 5).await?;
    Ok(factorial_of_sums(quiz, depth - 1).await? * own)
}

#[resumable]
async fn branch(quiz: &mut Quiz) -> Flow<u8> {
    if ask(quiz).await? == 1 {
        ask(quiz).await
    } else if ask(quiz).await? == 2 {
        Ok(20)
    } else {
        sum(quiz, 1).await
    }
}

impl Quiz {
    fn apart<A, R>(&mut self, arguments: A, body: impl FnOnce(&mut Quiz, A) -> R) -> R {
        body(self, arguments)
    }

    /// Twice the first answer, or the second if the first is 0.
    #[resumable(apart)]
    async fn doubled(&mut self) -> Flow<u8> {
        let first = ask(self).await?;
        if first == 0 {
            return ask(self).await;
        }
        Ok(2 * first)
    }
}

#[test]
fn a_local_outlives_a_branch_that_asks_and_returns() {
    let enter = |quiz: &mut Quiz, start: bool| quiz.doubled(start.then_some(()));
    assert_eq!(answered(&[4], enter), 8);
    assert_eq!(answered(&[0, 7], enter), 7);
}

#[test]
fn loops_go_on_in_the_middle() {
    assert_eq!(answered(&[1, 9, 7, 6, 2, 3, 0], |quiz, start| sum(quiz, start.then_some((5,)))), 6);
}

#[test]
fn each_level_of_a_recursion_keeps_its_own_values() {
    let enter = |quiz: &mut Quiz, start: bool| factorial_of_sums(quiz, start.then_some((3,)));
    assert_eq!(answered(&[2, 0, 1, 2, 0, 5, 0], enter), 30);
}

#[test]
fn a_condition_is_not_asked_again() {
    let enter = |quiz: &mut Quiz, start: bool| branch(quiz, start.then_some(()));
    assert_eq!(answered(&[1, 7], enter), 7);
    assert_eq!(answered(&[0, 2], enter), 20);
    assert_eq!(answered(&[0, 0, 1, 2, 1, 0], enter), 2);
}
