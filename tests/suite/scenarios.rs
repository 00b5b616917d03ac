//! The scripts of `tests/scenarios`, each against the real binary on a fresh database.

use crate::support::{Table, in_repository};

async fn play(area: &str, name: &str) {
    let folder = in_repository("tests/scenarios").join(area);
    let script = std::fs::read_to_string(folder.join(name.replace('_', "-") + ".txt")).unwrap();
    let mut table = Table::with_dice(&Table::dice(&script)).await;
    table.session.client.folder = folder;
    if name == "rulebook" {
        table.dice_uploaded().await;
    }
    table.play(&script).await;
}

macro_rules! scenarios {
    ($($area:ident: $($name:ident)*;)*) => {
        $(mod $area {$(
            #[tokio::test]
            async fn $name() {
                super::play(stringify!($area), stringify!($name)).await;
            }
        )*})*

        #[test]
        fn every_script_is_listed() {
            let listed = [$($(concat!(stringify!($area), "/", stringify!($name), ".txt")),*),*];
            for area in std::fs::read_dir(in_repository("tests/scenarios")).unwrap().map(Result::unwrap) {
                for file in std::fs::read_dir(area.path()).unwrap().map(Result::unwrap) {
                    let name = format!("{}/{}", area.file_name().display(), file.file_name().display());
                    assert!(!name.ends_with(".txt") || listed.contains(&&*name.replace('-', "_")), "{name} is not listed");
                }
            }
        }
    };
}

scenarios! {
    abilities: area_d8 capital_letters deleted_ability dice_and_effects dragoes immunity
        offer_returns only_one_has_it power refunds second_wind sheet_as_text techniques
        the_word_condition x_is_asked_for x_with_a_number_in_the_name x_with_any_verb;
    automatic: a_guard_does_not_see_through_a_veil a_hero_does_not_see_through_a_veil
        a_round_with_no_taps adventure guard_against_a_basic_attack guard_against_a_costly_attack
        guard_against_a_typed_attack one_turn summoner_calls_again worth_of_healing_over_time
        worth_of_what_follows;
    campaign: ambush duel play_by_post redo_and_recap second_gm;
    cards: already_attacked duel_won last_roll panel rulebook three_taps wording;
    combat: advantage_and_groups authority conditions fallen_player falls fight hidden initiative
        largest late_changes names new_gm open_attacks panel_shows_what_can_be_used players
        real_amounts remove_several roster true_amounts turn_edges undo undo_follow_up undo_whole;
    d8: allowance buttons_only cancel channels clauses examples largest modify refusals restart
        rulebook single_dice spellings whose_button;
    dragoes: damage late_reading manoeuvres refusals turn;
    encounters: encounter_extends_itself encounters encounters_in_a_circle simulate simulate_well;
    faults: bare_cost draws_are_not_deadly erasure_of_an_aura every_action_is_reachable
        hidden_numbers_in_a_command latecomers_start_effects lent_sheet_is_not_copied
        minus_never_grants nothing_becomes_a_marker signed_adjustment simulated_ally_joins_the_party
        summary_counts_all_damage summons_count;
    imports: files reimport tables workbooks;
    language: mention names odd_names participants refusals roll targets;
    party: absent_hero bag before_any_fight entering_is_no_rest gain_needs_the_exact_name
        handed_hero items leaving_the_party loot loot_in_own_words party paying_is_all_or_nothing
        read_own_hero sheet_edit_keeps_adjustment three_evenings traps travels
        waits_for_the_end_of_the_round;
    privacy: erase erased_gm erasure_open_attack erasure_texts hidden_attack_name own_sheets
        private_sheet summons_keeps_its_author summons_reads_no_strangers_sheet
        summons_reads_only_what_was_written;
    reading: clause_after_trigger names questions second_thoughts secret_in_a_name sentences sheets
        suggestions techniques;
    ready: drawn_encounter first_fight lists lobby_draws_the_enemies more_words new_words;
    roles: boss dragoes effects guard help_in_dragoes mixes other_rolls party_d8 party_dragoes
        reactions refusals summon;
    sheets: d8 exact_text import no_typing panel_after_sheet;
    tables: buttons_alone duel_by_post dungeon four_heroes hidden_boss newcomer play_by_post
        two_friends unprepared;
    tools: help odds roll;
}
