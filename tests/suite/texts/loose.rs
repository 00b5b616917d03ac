//! The loose reader, on lines that are made of its own kinds of words.

use curinga::internals::notation::loose::{self, Guess};
use proptest::{prelude::*, sample::select};

use crate::support::{parsers, seeded, strategies::soup};

const WORDS: &str = "azul vermelhos 🟡 cinco dois dados d8 3d x rerrolo rerrolagens coringa se tirar causa \
    sangramento sangrameto no na nos contra com e vs mais menos de vida hp defesa vigor ataca Ogro Goblin goblins \
    segundo Raio Foco Alento poção cura dano simples manobra especial vantagem d20 /r eu encerrar menos ou sem não achei dá ouro tocaia chegam alguns remover secreto maiores metade defendo * / ( ) , : + - # \"";

/// Words that are neither numbers nor colours, and that no fighter is called.
const OTHER_WORDS: [&str; 12] = [
    "com", "dados", "de", "espada", "rerrolo", "e", "mais", "bônus", "ataco", "contra", "no", ",",
];

fn line_of_words(
    numbers: Vec<u8>,
    colours: Vec<&'static str>,
) -> impl Strategy<Value = Vec<String>> {
    let others = proptest::collection::vec(select(&OTHER_WORDS[..]), 0..4);
    others.prop_flat_map(move |others| {
        let words = others.iter().chain(&colours).map(|word| word.to_string());
        let words: Vec<String> = words.chain(numbers.iter().map(u8::to_string)).collect();
        Just(words).prop_shuffle()
    })
}

fn attack_words() -> impl Strategy<Value = Vec<String>> {
    let numbers = proptest::sample::subsequence(vec![2, 3, 4, 5, 6, 9], 1..4);
    let colours = proptest::sample::subsequence(vec!["azul", "vermelho", "amarelo"], 1..3);
    (numbers, colours).prop_flat_map(|(numbers, colours)| line_of_words(numbers, colours))
}

fn assert_kept(words: &[String], guess: Guess) {
    let Guess::Sure(line) = guess else { return };
    for word in words
        .iter()
        .filter(|word| !OTHER_WORDS.contains(&word.as_str()))
    {
        assert!(
            line.text.contains(word),
            "{words:?} lost {word} in {line:?}"
        );
    }
}

proptest! {
    #![proptest_config(seeded(600))]

    #[test]
    fn every_offered_line_is_read_by_the_strict_grammar(text in soup(WORDS)) {
        parsers::loose(&text);
    }

    #[test]
    fn no_number_or_colour_is_dropped_without_a_question(words in attack_words()) {
        let cast = loose::Cast::default();
        assert_kept(&words, loose::attack(&words.join(" "), &cast));
        assert_kept(&words, loose::defence(&words.join(" "), &cast));
    }

    #[test]
    fn no_number_of_a_list_is_dropped_without_a_question(words in line_of_words(vec![3, 4, 9], vec![])) {
        let text = format!("Lobo vigor {} defesa {}", words[..2].join(" "), words[2..].join(" "));
        assert_kept(&words, loose::list(&text, &loose::Cast::default()));
    }
}
