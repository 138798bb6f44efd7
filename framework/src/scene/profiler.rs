//! Where a frame's time goes, for the debug overlay. No game can read it.

use rustc_hash::FxHashMap;

use super::entity::short_name;
use super::{EntityId, Scene};

/// Charges each stretch of time to one account, so a callback's time leaves out that of those it calls.
pub(crate) struct Profiler {
    /// In seconds.
    clock: fn() -> f64,
    since: f64,
    current: Account,
    accounts: FxHashMap<Box<str>, usize>,
    /// By account.
    seconds: Vec<f64>,
}

/// What time is being charged to. The default is nothing.
#[derive(Clone, Copy, Default)]
pub(crate) struct Account(Option<usize>);

impl Profiler {
    pub fn new(clock: fn() -> f64) -> Self {
        let (accounts, seconds) = Default::default();
        Self { clock, since: clock(), current: Account::default(), accounts, seconds }
    }

    /// Returns the account to go back to.
    #[cold]
    pub fn charge(&mut self, name: &str) -> Account {
        let account = self.accounts.get(name).copied().unwrap_or_else(|| {
            self.accounts.insert(name.into(), self.seconds.len());
            self.seconds.push(0.0);
            self.seconds.len() - 1
        });
        self.switch_to(Account(Some(account)))
    }

    #[cold]
    pub(super) fn switch_to(&mut self, account: Account) -> Account {
        let now = (self.clock)();
        let passed = (now - std::mem::replace(&mut self.since, now)).max(0.0);
        if let Some(seconds) = self.current.0.and_then(|current| self.seconds.get_mut(current)) {
            *seconds += passed;
        }
        std::mem::replace(&mut self.current, account)
    }

    /// Each name with its seconds since the last call, the largest first.
    pub fn take_totals(&mut self) -> Vec<(String, f64)> {
        self.switch_to(self.current);
        let totals = self.accounts.iter().map(|(name, at)| (short_name(name), self.seconds[*at]));
        let mut totals = Vec::from_iter(totals.filter(|(_, seconds)| *seconds > 0.0));
        totals.sort_by(|a, b| b.1.total_cmp(&a.1).then_with(|| a.0.cmp(&b.0)));
        self.seconds.fill(0.0);
        totals
    }
}

impl Scene {
    /// Has the debug overlay list the rest of the running callback's time under this name, and not under
    /// its type's. That tells apart objects of one type, as scripts are. It costs nothing while the overlay is hidden.
    #[inline]
    pub fn profile_as(&mut self, name: &str) {
        if let Some(profiler) = &mut self.host.profiler {
            profiler.charge(name);
        }
    }

    /// A root has none: what runs in its name goes on being charged to whatever called it.
    #[cold]
    pub(super) fn type_to_charge(&self, entity: EntityId) -> Option<&'static str> {
        let is_typed = self.graph.get(entity).is_some() && !Self::ROOT_IDS.contains(&entity);
        is_typed.then(|| self.graph.type_at(entity.slot()).full_name)
    }

    /// Charges what follows to a name, if there is one, until `end_charge`.
    #[inline(always)]
    pub(crate) fn begin_charge(
        &mut self,
        name: impl FnOnce(&Self) -> Option<&'static str>,
    ) -> Account {
        let Some(profiler) = &self.host.profiler else { return Account::default() };
        let outer = profiler.current;
        name(self).into_iter().for_each(|name| self.profile_as(name));
        outer
    }

    #[inline(always)]
    pub(crate) fn end_charge(&mut self, outer: Account) {
        if let Some(profiler) = &mut self.host.profiler {
            profiler.switch_to(outer);
        }
    }
}
