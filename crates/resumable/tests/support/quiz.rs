// The least that a resumable function needs around it.

use yomi_resumable::resumable;

type Flow<T> = Result<T, ()>;

#[derive(Default)]
struct Quiz {
    path: Vec<u8>,
    answer: u8,
}

trait Bytes {
    fn push(self, path: &mut Vec<u8>);
    fn pop(path: &mut Vec<u8>) -> Self;
}

impl Bytes for u8 {
    fn push(self, path: &mut Vec<u8>) {
        path.push(self);
    }

    fn pop(path: &mut Vec<u8>) -> u8 {
        path.pop().unwrap()
    }
}

impl<A: Bytes, B: Bytes> Bytes for (A, B) {
    fn push(self, path: &mut Vec<u8>) {
        self.0.push(path);
        self.1.push(path);
    }

    fn pop(path: &mut Vec<u8>) -> (A, B) {
        let second = B::pop(path);
        (A::pop(path), second)
    }
}

impl Quiz {
    fn save(&mut self, value: impl Bytes) {
        value.push(&mut self.path);
    }

    fn restore<T: Bytes>(&mut self) -> T {
        T::pop(&mut self.path)
    }

    fn blank(&self) -> u8 {
        0
    }
}

/// Stops when it is called, and gives the answer when it is resumed.
fn ask(quiz: &mut Quiz, arguments: Option<()>) -> Flow<u8> {
    arguments.map_or(Ok(quiz.answer), |()| Err(()))
}

/// What `enter` gives once it has stopped for each of `answers`. It is told whether to start.
fn answered(answers: &[u8], enter: impl Fn(&mut Quiz, bool) -> Flow<u8>) -> u8 {
    let mut quiz = Quiz::default();
    let mut result = enter(&mut quiz, true);
    for &answer in answers {
        assert!(result.is_err(), "it ended with answers left");
        quiz.answer = answer;
        result = enter(&mut quiz, false);
    }
    assert_eq!(quiz.path, [], "it is still waiting");
    result.unwrap()
}
