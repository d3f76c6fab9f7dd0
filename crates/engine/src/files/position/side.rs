//! One side's table in a position file, read and written.

use yomi_source::SourceError;
use yomi_source::internal::{Node, Result, quoted};

use super::listing::Listing;
use crate::cards::{Card, CardSet, Face, OPENING_HAND, Play, Rules};
use crate::model::SidePosition;

const MAX_ID: usize = 32;
const MAX_PATH: usize = 1000;

pub(super) const KEYS: [&str; 24] = [
    "character",
    "life",
    "knocked_down",
    "hand",
    "hand_size",
    "deck",
    "discard",
    "top",
    "bottom",
    "ongoing",
    "attached",
    "banished",
    "row",
    "known",
    "glimpsed",
    "marked",
    "last_reveal",
    "slowed",
    "entangled_opponent",
    "two_cards",
    "commanded",
    "leapt",
    "floored_opponent",
    "in_force",
];

#[derive(Clone, Debug)]
pub(super) struct SideFile {
    pub(super) character: String,
    listed: SidePosition,
    /// If given, every card that is not `placed` has been discarded.
    deck: Option<CardSet>,
    placed: CardSet,
}

impl SideFile {
    pub(super) fn read(table: &Node) -> Result<SideFile> {
        let fields = table.fields(&KEYS)?;
        let character = fields.get("character").ok_or_else(|| {
            let cause = format!("side {} has no `character`", quoted(&table.key));
            table.error(cause, "add a line like character = \"grave\"")
        })?;
        let character = match character.word().filter(|name| is_file_name(name)) {
            Some(_) => character.text(MAX_PATH)?.to_owned(),
            None => character.text(MAX_ID)?.to_lowercase(),
        };
        let items = |key| fields.get(key).map_or(&[][..], Node::items);
        let flag = |key| fields.get(key).map_or(Ok(false), Node::flag);
        let set = |cards: Vec<Card>| cards.into_iter().collect::<CardSet>();

        let mut placing = Listing::new(table, CardSet::ALL);
        let mut place = |items: &[Node]| placing.cards(items);
        // Public cards come first, so that a hidden bare rank cannot change the suit that they get.
        let discard = place(items("discard"))?;
        let [ongoing, attached, banished, row] =
            ["ongoing", "attached", "banished", "row"].map(|key| place(items(key)).map(set));
        let mut hand = set(place(items("hand"))?);
        let top = place(items("top"))?;
        let mut bottom = Vec::new();
        for layer in items("bottom") {
            bottom.extend(Some(set(place(layer.items())?)).filter(|layer| !layer.is_empty()));
        }
        let ends = set(top.clone()) | bottom.iter().copied().flatten().collect::<CardSet>();
        // These keys point at cards that others place.
        let mention = |key, among| match fields.get(key) {
            Some(node) => Listing::new(node, among).cards(node.items()),
            None => Ok(Vec::new()),
        };
        // A player types an opposing hand as its size and the cards that they know of it.
        let known = match fields.get("hand") {
            None => set(placing.cards_beside(items("known"), ends)?),
            Some(_) => set(mention("known", hand | ends)?),
        };
        hand |= (known - ends).when(fields.get("hand").is_none());
        let listed = SidePosition {
            life: fields.get("life").map(read_life).transpose()?,
            knocked_down: flag("knocked_down")?,
            hand,
            hand_size: match fields.get("hand_size") {
                Some(size) => Some(size.whole(0..=Card::COUNT as u8)?),
                None => fields.get("hand").is_none().then_some(OPENING_HAND),
            },
            known,
            glimpsed: set(mention("glimpsed", (hand | ends) - known)?),
            marked: match (mention("marked", hand)?.as_slice(), fields.get("marked")) {
                ([_, _, ..], Some(node)) => return Err(node.unfit("write one card")),
                (cards, _) => cards.first().copied(),
            },
            discard,
            top,
            bottom,
            ongoing: ongoing?,
            attached: attached?,
            banished: banished?,
            row: row?,
            last_reveal: fields.get("last_reveal").map(read_play).transpose()?,
            slowed: fields.get("slowed").map_or(Ok(0), |node| node.tenths(0..=u8::MAX))?,
            entangled_opponent: flag("entangled_opponent")?,
            two_cards: flag("two_cards")?,
            commanded: flag("commanded")?,
            leapt: flag("leapt")?,
            floored_opponent: flag("floored_opponent")?,
            in_force: items("in_force")
                .iter()
                .map(|it| it.text(MAX_ID).map(str::to_lowercase))
                .collect::<Result<_>>()?,
        };
        let deck =
            fields.get("deck").map(|node| placing.cards(node.items()).map(set)).transpose()?;
        Ok(SideFile { character, listed, deck, placed: placing.taken() })
    }

    pub(super) fn names_a_file(&self) -> bool {
        is_file_name(&self.character)
    }

    pub(super) fn lists_deck(&self) -> bool {
        self.deck.is_some()
    }

    /// `deck` is no field of a position, so the position's own check never sees it.
    pub(super) fn check_deck(&self, rules: Rules) -> Result<()> {
        match self.deck.unwrap_or_default() - rules.deck() {
            CardSet::EMPTY => Ok(()),
            foreign => {
                Err(SourceError::new("beginner rules have no Jokers", format!("remove {foreign}")))
            }
        }
    }

    pub(super) fn position(&self, rules: Rules) -> SidePosition {
        let mut side = self.listed.clone();
        side.discard.splice(..0, (rules.deck() - self.placed).when(self.deck.is_some()));
        side
    }
}

fn read_life(node: &Node) -> Result<u16> {
    node.whole(0..=u16::MAX)
        .map_err(|_| node.unfit("write a whole number from 1 to the character's starting life"))
}

fn is_file_name(name: &str) -> bool {
    name.to_lowercase().ends_with(".toml")
}

fn read_play(node: &Node) -> Result<Play> {
    let text = node.word().unwrap_or_default();
    let (card, face) = text.split_once('/').unwrap_or((text, ""));
    let of_rank = || CardSet::of_rank(card.parse().ok()?).first();
    match (card.parse::<Card>().ok().or_else(of_rank), face.trim()) {
        (Some(card), "" | "1") if card.is_joker() => Ok(Play::new(card, Face::First)),
        (Some(card), "1") => Ok(Play::new(card, Face::First)),
        (Some(card), "2") if !card.is_joker() => Ok(Play::new(card, Face::Second)),
        _ => Err(node.unfit("write a card and its face, 1 or 2, such as \"7h/2\", or \"Joker\"")),
    }
}

/// The lines of a side's table, with its usual values left out.
pub(super) fn write(id: &str, side: &SidePosition) -> impl Iterator<Item = String> {
    let text = |text: String| (!text.is_empty()).then(|| format!("\"{text}\""));
    let set = |cards: CardSet| text(cards.to_string());
    let pile =
        |cards: &[Card]| text(cards.iter().map(Card::to_string).collect::<Vec<_>>().join(" "));
    let flag = |is_set: bool| is_set.then(|| "true".to_owned());
    let layers: Vec<_> = side.bottom.iter().copied().filter_map(set).collect();
    let slowed = side.slowed;
    let entries = [
        ("character", text(id.to_owned())),
        ("life", side.life.map(|life| life.to_string())),
        ("knocked_down", flag(side.knocked_down)),
        ("hand", Some(format!("\"{}\"", side.hand))),
        ("hand_size", side.hand_size.map(|size| size.to_string())),
        ("known", set(side.known)),
        ("glimpsed", set(side.glimpsed)),
        ("marked", set(side.marked.into())),
        ("discard", pile(&side.discard)),
        ("top", pile(&side.top)),
        ("bottom", (!layers.is_empty()).then(|| format!("[{}]", layers.join(", ")))),
        ("ongoing", set(side.ongoing)),
        ("attached", set(side.attached)),
        ("banished", set(side.banished)),
        ("row", set(side.row)),
        ("last_reveal", side.last_reveal.and_then(|play| text(play.to_string()))),
        ("slowed", (slowed > 0).then(|| format!("{}.{}", slowed / 10, slowed % 10))),
        ("entangled_opponent", flag(side.entangled_opponent)),
        ("two_cards", flag(side.two_cards)),
        ("commanded", flag(side.commanded)),
        ("leapt", flag(side.leapt)),
        ("floored_opponent", flag(side.floored_opponent)),
        ("in_force", (!side.in_force.is_empty()).then(|| format!("{:?}", side.in_force))),
    ];
    entries.into_iter().filter_map(|(key, value)| Some(format!("{key} = {}", value?)))
}
