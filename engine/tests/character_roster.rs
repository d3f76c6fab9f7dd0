//! The built-in characters.

use yomi_engine::Character;

#[test]
fn every_built_in_character_loads_back_from_its_export() {
    for id in Character::BUILTIN_IDS {
        let character = Character::builtin(id).unwrap();
        assert_eq!(character.id(), id);
        assert_eq!(Character::from_toml(&character.to_toml(), "export.toml"), Ok(character));
    }
}
