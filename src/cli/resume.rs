//! The options that a saved match keeps: taken from a [`Config`], and laid under a later one.

use super::error::Error;
use super::values;
use crate::game::{Opponent, Seat};
use crate::net::Invitation;
use crate::record::MatchId;
use crate::store::{OpenMatch, Options, Saved, Store};
use crate::ui::config::{Config, Hosting, Opening, Role};
use crate::ui::web;

/// A saved match that this program has taken up.
pub struct Resumed {
    pub saved: Saved,
    pub lock: OpenMatch,
}

#[derive(Debug, thiserror::Error)]
#[error("match {id} is damaged, and is left as it is: its {option} makes no sense")]
struct BadOption {
    id: MatchId,
    option: &'static str,
}

/// Opens the match that `config` asks to resume, if any, and fills in the choices left open.
pub fn take_up(config: &mut Config) -> Result<Option<Resumed>, Error> {
    let Some(id) = config.resume else { return Ok(None) };
    let (saved, lock) = Store::locate()?.open(id)?;
    restore_options(config, &saved).map_err(Error::usage)?;
    let is_hosted = matches!(config.role, Role::Host(_));
    if is_hosted && saved.options.needs_password && config.password.is_empty() {
        return Err(Error::NeedsPassword);
    }
    Ok(Some(Resumed { saved, lock }))
}

fn restore_options(config: &mut Config, saved: &Saved) -> Result<(), BadOption> {
    let kept = &saved.options;
    // This is for a staying host's later guests. The match itself starts from its record.
    config.opening = Opening::new(saved.record.start.shape(), Some(Seat::Host));
    config.role = restore_role(config, saved)?;
    config.lan &= !kept.no_lan;
    // A login name stays one, so that it is still not announced.
    config.login_name.clone_from(&saved.my_name);
    if config.name.is_none() && kept.name_given {
        config.name = Some(saved.my_name.clone());
    }
    if let (None, Some(level)) = (config.level, &kept.level) {
        config.level =
            Some(level.parse().map_err(|_| BadOption { id: saved.id, option: "level" })?);
    }
    Ok(())
}

fn restore_role(config: &Config, saved: &Saved) -> Result<Role, BadOption> {
    let is_left_open = config.role == Role::Host(Hosting::default());
    let role = match saved.opponent {
        Opponent::Computer if is_left_open => &Role::Solo,
        Opponent::Local if is_left_open => &Role::Local { names: None },
        _ => &config.role,
    };
    Ok(match role {
        Role::Host(given) => Role::Host(restore_hosting(given, saved)?),
        Role::Local { names: None } if saved.opponent != Opponent::Computer => {
            let first = config.name.as_ref().unwrap_or(&saved.my_name);
            Role::Local { names: Some([first.clone(), saved.their_name.clone()]) }
        }
        other => other.clone(),
    })
}

fn restore_hosting(given: &Hosting, saved: &Saved) -> Result<Hosting, BadOption> {
    let kept = &saved.options;
    let bad = |option| BadOption { id: saved.id, option };
    let bind =
        kept.bind.as_deref().map(values::own_address).transpose().map_err(|_| bad("bind"))?;
    let url = kept.url.as_deref().map(web::parse_url).transpose().map_err(|_| bad("url"))?;
    Ok(Hosting {
        bind: given.bind.clone().or(bind),
        port: given.port,
        last_port: kept.port,
        stay: given.stay || kept.stay,
        web: given.web || kept.web,
        url: given.url.clone().or(url),
        last_code: kept.link_code.clone(),
    })
}

/// What to save of `config`.
pub fn saved_options(config: &Config, invitation: Option<&Invitation>) -> Options {
    let hosting = match &config.role {
        Role::Host(hosting) => hosting,
        _ => &Hosting::default(),
    };
    Options {
        name_given: config.name.is_some(),
        needs_password: config.opponent() == Opponent::Remote && !config.password.is_empty(),
        level: config.level.map(|level| level.to_string()),
        engine: config.engine.as_ref().map(|program| program.display().to_string()),
        port: invitation.map(|invitation| invitation.port),
        bind: hosting.bind.as_ref().map(ToString::to_string),
        stay: hosting.stay,
        web: hosting.web,
        url: hosting.url.clone(),
        link_code: invitation.and_then(|invitation| invitation.page.as_ref()?.code.clone()),
        no_lan: !config.lan,
    }
}
