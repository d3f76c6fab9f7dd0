//! The best responses that a folder keeps, and where their gains come from.

use yomi_engine::Seat;
use yomi_strategies::internal::Department;
use yomi_trials::Interval;

use crate::base::{Cell, Column, Table, fixed, printable};
use crate::plan::{Bout, Plan};

#[derive(Debug)]
pub(crate) struct Response {
    pub(crate) bout: Bout,
    pub(crate) seat: Seat,
    pub(crate) file_name: String,
    /// The contents of its policy file.
    pub(crate) file: Vec<u8>,
    /// For each department: what its side gains if it makes just those decisions.
    pub(crate) gains: Vec<Interval>,
}

/// Such as `grave.jaina.a.policy`. Variants of a character share its id, so a later bout between the
/// same ids has a number too.
pub(crate) fn response_file_name(plan: &Plan, bout: &Bout, seat: Seat) -> String {
    let ids = |it: &Bout| it.pairing().each_ref().map(|it| it.character().id()).join(".");
    let earlier = plan.bouts().iter().take_while(|&it| !std::ptr::eq(it, bout));
    match earlier.filter(|it| ids(it) == ids(bout)).count() {
        0 => format!("{}.{}.policy", ids(bout), seat.id()),
        count => format!("{}.{}.{}.policy", ids(bout), count + 1, seat.id()),
    }
}

/// Such as `Grave (A) against Jaina`.
pub(super) fn side_in_words(bout: &Bout, seat: Seat) -> String {
    let [own, other] = [seat, !seat].map(|seat| bout.pairing()[seat].name());
    printable(&format!("{own} ({seat:?}) against {other}")).into_owned()
}

/// Its word in files, and its heading for people.
fn names(department: Department) -> [&'static str; 2] {
    match department {
        Department::Neutral => ["neutral", "neutral"],
        Department::Knockdown => ["knockdown", "knockdowns"],
        Department::FaceDown => ["face_down", "Jokers, bluffs"],
        Department::Combos => ["combos", "combos"],
        Department::Hand => ["hand", "powering up"],
        Department::Abilities => ["abilities", "abilities"],
    }
}

pub(super) fn sources(responses: &[Response]) -> Table {
    let columns: &[Column<(&Response, Department, Interval)>] = &[
        ("character_a", |it| it.0.bout.pairing()[0].label().to_owned().into()),
        ("character_b", |it| it.0.bout.pairing()[1].label().to_owned().into()),
        ("side", |it| it.0.seat.id().into()),
        ("decisions", |it| names(it.1)[0].into()),
        ("gain", |it| it.2.rate().into()),
        ("ci_low", |it| it.2.low().into()),
        ("ci_high", |it| it.2.high().into()),
        ("policy_file", |it| it.0.file_name.clone().into()),
    ];
    let rows = responses.iter().flat_map(|response| {
        let gains = Department::ALL.into_iter().zip(&response.gains);
        gains.map(move |(department, &gain)| (response, department, gain))
    });
    Table::of(columns, rows)
}

pub(super) fn in_words(responses: &[Response]) -> String {
    let header = ["Best response as"].into_iter().chain(Department::ALL.map(|it| names(it)[1]));
    let rows = responses.iter().map(|Response { bout, seat, gains, .. }| {
        let gains = gains.iter().map(|gain| fixed(gain.rate(), 3));
        [side_in_words(bout, *seat)].into_iter().chain(gains).map(Cell::from).collect()
    });
    format!(
        "Where the learned gain comes from: each is that of the best response making one kind of \
         decision,\nand the strategy the rest. They need not add up.\n\n{}",
        Table::new(header, rows)
    )
}
