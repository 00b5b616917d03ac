//! Costs and effects in words.

use crate::{
    resolver::{Cost, Price, Timing, Trigger, UseLimit},
    table::Contender,
    ui::text::{dotted, escape, list, when},
};

/// `2 Poder e 1 Flecha`, unescaped.
pub fn costs(costs: &[Cost]) -> String {
    let cost = |cost: &Cost| match &cost.resource {
        Some(resource) => format!("{} {}", cost.amount, resource.counted(cost.amount.into())),
        None => cost.to_string(),
    };
    list(costs.iter().map(cost), "e", 4)
}

/// For a private menu.
pub fn price(price: &Price) -> String {
    let cost = if price.lacks_amount() {
        "custa X".into()
    } else {
        when(
            !price.costs.is_empty(),
            &format!("custa {}", costs(&price.costs)),
        )
    };
    dotted(
        [cost]
            .into_iter()
            .chain(price.limits.iter().map(UseLimit::to_string)),
    )
}

pub fn payment(contender: &Contender) -> String {
    let payment = &contender.payment;

    let cost = when(
        !payment.costs.is_empty(),
        &format!("custa {}", escape(costs(&payment.costs))),
    );
    dotted([cost, when(payment.waived, "sem custo")])
}

/// The triggers that fired, each with how many times if that is more than one.
pub fn fired<'a>(
    triggers: impl IntoIterator<Item = (&'a Trigger, u32)>,

    hurt: Option<bool>,
) -> String {
    let shown = triggers.into_iter().filter(|&(trigger, times)| {
        times > 0 && (trigger.timing != Timing::IfHurt || hurt != Some(false))
    });
    dotted(shown.map(|(trigger, times)| {
        let is_always = !trigger.needs_dice() && trigger.timing == Timing::Once;
        let text = if is_always {
            escape(&trigger.effect)
        } else {
            escape(trigger)
        };
        text + &when(times > 1, &format!(" (×{times})"))
    }))
}
