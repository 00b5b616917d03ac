//! The words that players use. Each list is of keys, parted by spaces.

use crate::{
    name,
    notation::{abilities::amount, d8},
    resolver::{BuiltIn, d8::Colour},
};

pub const WILD: &str = "curinga coringa curingas coringas";
pub const DICE: &str = "dado dados dadinhos d8";
pub const ARTICLES: &str = "o a os as um uma";
pub const PREPOSITIONS: &str =
    "em no na nos nas contra ao aos pro pros pra pras para num numa sobre vs alvo >";

/// They say that somebody attacks, defends or uses something, and nothing more.
pub const VERBS: &str = "ataco ataca atacar atacam atacando atacou bato bate bater golpeio golpeia acerto acerta \
    uso usa usar usando utilizo utiliza ativo ativa ativar ativando lanco lanca lancar conjuro conjura conjurar \
    jogo joga jogar mando manda solto solta soltar disparo dispara atiro atira atirar dou faco faz fazer tento tenta \
    rolo rola rolar taco taca desce meto mete vou vai quero miro mira mirando revido revida \
    defendo defende defender bloqueio bloqueia bloquear aparo apara bebo bebe beber tomo toma tomar";

/// They mean nothing by themselves.
pub const FILLERS: &str = "eu me se o a os as um uma de do da dos das com e que ai dai entao agora ja tambem por pelo pela \
    meu minha meus minhas seu sua dele dela ele ela cor tipo ataque defesa jogada atacante personagem efeito \
    dado dados dadinhos d8 bonus total cima favor pf pfv atk";

/// What comes between a trigger and its effect.
pub const CAUSING: &str = "causa causo causar causando aplica aplico aplicar aplicando da dou dar deixa deixo deixar \
    fica ficam inflige provoca gera ativa poe coloca bota recebe sofre leva toma";

pub const GAINING: &str = "ganha ganham ganho ganhar ganhei ganhou recebo +";
pub const RECOVERING: &str = "recupera recuperam recupero recuperar recuperei recuperou \
    regenera regenero restaura restauro";
pub const SPENDING: &str = "gasta gastam gasto gastar gastei gastou perde perdem perco perdi perdeu \
    pago paga paguei pagou tira tiro -";
pub const GIVING: &str =
    "da dar dou dei deu passa passo passar passei entrega entrego entregar entreguei";

/// They would change a roll if they stood in the right place, so they are never mere narration.
const MEANINGFUL: &str = "rerrola rerrolo rerrolar rerrolagem rerrolagens rerola rerolo rerolar rerolagem rerolagens \
    reroll rerolls rerrolando rr sucesso sucessos cobertura custa gasto gasta gastando perfurar perfura perfurante reduz \
    ignora ignorando vantagem desvantagem dano ferimento ferimentos manobra condicao habilidade vezes dobro nao secreto \
    verde verdes roxo roxos laranja rosa";

/// What a slip of the finger is compared with.
const KEYWORDS: &str = "vermelho vermelhos amarelo amarelos azul azuis fisico energia mistico rerrola rerrolagem rerrolagens \
    sucesso cobertura curinga perfurar custa reduz ignora dados simples manobra habilidade nenhuma sangramento choque \
    incinerado maldicao veneno atordoamento julgamento";

const NUMBERS: &str = "um dois tres quatro cinco seis sete oito nove dez onze doze treze catorze quinze dezesseis dezessete dezoito dezenove vinte";
const ORDINALS: &str = "primeir segund terceir quart quint sext setim oitav non decim";

pub fn has(list: &str, key: &str) -> bool {
    !key.is_empty() && list.split(' ').any(|word| word == key)
}

fn place_in(list: &str, key: &str) -> Option<u32> {
    (1..)
        .zip(list.split(' '))
        .find(|&(_, word)| word == key)
        .map(|(place, _)| place)
}

pub fn spelt_number(key: &str) -> Option<u32> {
    match key {
        "uma" => Some(1),
        "duas" => Some(2),
        "quatorze" => Some(14),
        _ => place_in(NUMBERS, key),
    }
}

pub fn ordinal(key: &str) -> Option<u32> {
    place_in(ORDINALS, key.strip_suffix(['o', 'a'])?)
}

pub fn colour(key: &str) -> Option<Colour> {
    match key {
        "🔴" | "🟥" | "red" | "verm" | "fis" => Some(Colour::Red),
        "🟡" | "🟨" | "yellow" | "amar" => Some(Colour::Yellow),
        "🔵" | "🟦" | "blue" | "az" | "mist" | "azuls" | "azuiz" => Some(Colour::Blue),
        _ => d8::colour(key),
    }
}

/// Whether it only holds a sentence together.
pub fn is_glue(key: &str) -> bool {
    [FILLERS, VERBS, PREPOSITIONS]
        .iter()
        .any(|list| has(list, key))
}

pub fn is_meaningful(key: &str) -> bool {
    has(MEANINGFUL, key)
        || amount::WILD.contains(&key)
        || colour(key).is_some()
        || BuiltIn::called(key).is_some()
}

pub fn is_ours(key: &str) -> bool {
    let verbs = [CAUSING, GAINING, SPENDING, RECOVERING];
    is_glue(key) || is_meaningful(key) || verbs.iter().any(|list| has(list, key))
}

/// The one of these that a word is a slip away from.
pub fn nearest<'a>(key: &str, list: &'a str) -> Option<&'a str> {
    let slips = if key.len() >= 8 { 2 } else { 1 };
    let near = list
        .split(' ')
        .filter(|word| name::is_within(key, word, slips));
    near.min_by_key(|word| strsim::osa_distance(key, word))
        .filter(|&word| word != key)
}

pub fn nearest_keyword(key: &str) -> Option<&'static str> {
    if is_ours(key) {
        return None;
    }
    nearest(key, KEYWORDS)
}
