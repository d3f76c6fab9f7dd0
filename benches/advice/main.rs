//! Measures how good advice and reviews are. `docs/advice.md` has the figures.
//!
//! `cargo bench --bench advice -- calibration 10000`, or `seeds 50`, or `review 100`, or
//! `endgames`.

mod endgames;

use yomi_sim::engine::{Card, CardSet, Position, PositionFile, Rank, Rules, Seat};
use yomi_sim::trials::{Key, Pool, Stop};
use yomi_sim::{Advice, Cell, Coach, Lineup, Plan, Replay, Table, find_characters};

type Result<T> = std::result::Result<T, Box<dyn std::error::Error>>;

/// Each character against the next, so that the whole roster is seen from both sides.
fn ring(strategies: [&str; 2]) -> Result<Plan> {
    let lineup = Lineup::ring(&find_characters(&["all"])?, &[])?;
    let strategies = [strategies[0].parse()?, strategies[1].parse()?];
    Ok(Plan::new(lineup, strategies, Rules::STANDARD, 1_000_000, 1)?)
}

fn replay(plan: &Plan, number: u64) -> (Replay, usize) {
    let bout = number as usize % plan.bouts().len();
    (Replay::new(plan, bout, number).expect("the plan has that match"), bout)
}

/// One round of a match, picked without regard to its length. A match that is over by then has none.
fn round_of(number: u64) -> u64 {
    1 + u64::from(Key::new(number).stream().below(16))
}

fn figure(cell: &Cell) -> f64 {
    cell.to_string().parse().expect("the cell is a number")
}

/// The sum of the probabilities of the rows that have `text` in this column.
fn share(table: &Table, column: usize, text: &str) -> f64 {
    let rows = table.rows().iter().filter(|row| row[column].to_string() == text);
    rows.map(|row| figure(&row[2])).sum()
}

/// What side A scored.
fn result(replay: &Replay) -> f64 {
    let mut json = Vec::new();
    replay.write_json(&mut json).expect("memory takes any text");
    let events: Vec<serde_json::Value> = serde_json::from_slice(&json).expect("it is JSON");
    let winner = events.last().and_then(|event| event["outcome"]["winner"].as_str());
    winner.map_or(0.5, |seat| f64::from(u8::from(seat == "a")))
}

/// The Brier scores, over the ranks, of the advice's range and of an even deal of the unseen cards.
/// `position` is from before the draw, so the true hand is read from the story.
fn brier(advice: &Advice, replay: &Replay, round: u64, position: &Position) -> Option<[f64; 2]> {
    let story = replay.table();
    let mut hands =
        story.rows().iter().filter(|it| figure(&it[0]) == round as f64 && it[1] == "hand".into());
    let hand: CardSet =
        hands.nth(1)?[2].to_string().rsplit_once("holds ")?.1.trim_end_matches('.').parse().ok()?;
    let side = &position.sides[Seat::B];
    // Where more than a plain draw came between, the position does not say what had been seen.
    let is_plain = (side.hand - hand).is_empty() && hand.len() <= side.hand.len() + 1;
    if !is_plain || !side.top.is_empty() || !side.bottom.is_empty() {
        return None;
    }
    let placed = side.ongoing | side.attached | side.banished | side.row | side.known;
    let unseen = CardSet::ALL - placed - side.discard.iter().copied().collect::<CardSet>();
    let (range, mut scores) = (advice.range(), [0.0; 2]);
    let ranks = Rank::PRINTED.into_iter().chain([Card::JOKERS[0].rank()]);
    for rank in ranks.clone() {
        let cards = CardSet::of_rank(rank);
        let misses =
            |dealt: u32| 1.0 - f64::from((unseen & cards).len()) / f64::from(unseen.len() - dealt);
        let none: f64 = (0..(hand - side.known).len()).map(misses).product();
        let even = if side.known.meets(cards) { 1.0 } else { 1.0 - none };
        let rows = range.rows().iter().filter(|row| row[0] == "holds_rank".into());
        let believed = rows
            .filter(|row| row[1].to_string() == rank.to_string())
            .map(|row| figure(&row[2]))
            .sum();
        for (score, chance) in scores.iter_mut().zip([believed, even]) {
            *score += (chance - f64::from(u8::from(hand.meets(cards)))).powi(2)
                / ranks.clone().count() as f64;
        }
    }
    Some(scores)
}

/// Each position is from a match of its own, so that the results are independent.
fn calibration(count: usize, pool: &Pool) -> Result<()> {
    let (plan, coach) = (ring(["cfr"; 2])?, Coach::new("solver:25".parse()?, 1)?);
    let matchups = Vec::from_iter(plan.bouts().iter().map(|bout| bout.matchup()));
    let case = |&number: &u64| {
        let ((replay, bout), round) = (replay(&plan, number), round_of(number));
        let advice = coach.advise_round(&replay, round, Seat::A).ok()?;
        let file = PositionFile::from_toml(&replay.export_round(round).ok()?, "round").ok()?;
        let scores = brier(&advice, &replay, round, &file.position(&matchups[bout]).ok()?);
        Some((advice.win_rate(), result(&replay), scores))
    };
    let mut cases = gather(count, pool, case);
    cases.sort_by(|one, other| one.0.total_cmp(&other.0));
    println!("tenth  predicted  happened  standard error");
    for (tenth, cases) in (1..).zip(cases.chunks(count.div_ceil(10))) {
        let mean = |of: fn(f64, f64) -> f64| {
            cases.iter().map(|it| of(it.0, it.1)).sum::<f64>() / cases.len() as f64
        };
        let error = (mean(|it, _| it * (1.0 - it)) / cases.len() as f64).sqrt();
        println!("{tenth:>5}  {:>9.3}  {:>8.3}  {error:>14.3}", mean(|it, _| it), mean(|_, it| it));
    }
    let scores = Vec::from_iter(cases.iter().filter_map(|case| case.2));
    let [belief, even] =
        [0, 1].map(|it| scores.iter().map(|score| score[it]).sum::<f64>() / scores.len() as f64);
    println!(
        "Brier score over {} hands: {belief:.4}, against {even:.4} for an even deal",
        scores.len()
    );
    Ok(())
}

fn seeds(count: usize, pool: &Pool) -> Result<()> {
    let plan = ring(["cfr"; 2])?;
    let coaches = [Coach::new("solver".parse()?, 1)?, Coach::new("solver".parse()?, 2)?];
    let gap = |&number: &u64| {
        let (replay, round) = (replay(&plan, number).0, round_of(number));
        let [one, other] =
            coaches.each_ref().map(|it| it.advise_round(&replay, round, Seat::A).ok());
        let tables = [one?.table(), other?.table()];
        let gap = |kind| (share(&tables[0], 6, kind) - share(&tables[1], 6, kind)).abs();
        ["attack", "throw", "block", "dodge", "joker"].map(gap).into_iter().reduce(f64::max)
    };
    let mut gaps = gather(count, pool, gap);
    gaps.sort_by(f64::total_cmp);
    let near = gaps.iter().filter(|&&gap| gap <= 0.1).count();
    println!(
        "{near} of {count} within 10 points for each kind; the median gap is {:.3}",
        gaps[count / 2]
    );
    Ok(())
}

fn review(count: usize, pool: &Pool) -> Result<()> {
    let coach = Coach::new("solver:100".parse()?, 1)?;
    for strategy in ["random", "heuristic", "cfr"] {
        let plan = ring([strategy, "cfr"])?;
        let loss = |&number: &u64| {
            Some(coach.review(&replay(&plan, number).0, &[Seat::A], pool).ok()?.loss(Seat::A))
        };
        let total: f64 = gather(count, pool, loss).iter().sum();
        println!(
            "{strategy} against cfr is charged {:.1} points a match",
            100.0 * total / count as f64
        );
    }
    Ok(())
}

/// The first `count` cases that the matches give, in their order.
fn gather<T: Send>(count: usize, pool: &Pool, case: impl Fn(&u64) -> Option<T> + Sync) -> Vec<T> {
    let (mut cases, mut next) = (Vec::new(), 0);
    while cases.len() < count {
        let numbers = Vec::from_iter((next..).take(count - cases.len()));
        next += numbers.len() as u64;
        cases.extend(pool.map(&numbers, &case).into_iter().flatten());
    }
    cases
}

fn main() -> Result<()> {
    let words = Vec::from_iter(std::env::args().skip(1).filter(|word| !word.starts_with('-')));
    if words == ["endgames"] {
        endgames::endgames();
        return Ok(());
    }
    let [name, count] = &words[..] else {
        println!("Name endgames; or calibration, seeds or review, and how many cases.");
        return Ok(());
    };
    let (count, pool) =
        (count.parse::<std::num::NonZeroUsize>()?.get(), Pool::new(None, Stop::default())?);
    match name.as_str() {
        "calibration" => calibration(count, &pool),
        "seeds" => seeds(count, &pool),
        "review" => review(count, &pool),
        _ => Err(format!("`{name}` is not calibration, seeds or review").into()),
    }
}
