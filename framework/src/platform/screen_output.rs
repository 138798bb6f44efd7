//! Shows draw lists in the window, whatever happens to its GL context.

use crate::assets::Image;
use crate::backend::{Backend, CpuRenderer, GlRenderer, Rendered};
use crate::draw::DrawList;
use crate::error::{Error, Result};

pub(super) struct ScreenOutput {
    /// With the generation of the context that it belongs to.
    gl: Option<(u32, GlRenderer)>,
    /// With the CPU back end, GL only shows its picture.
    cpu: Option<(CpuRenderer, DrawList)>,
    logged: Vec<Error>,
}

impl ScreenOutput {
    pub fn new(backend: Backend) -> Self {
        Self {
            gl: None,
            logged: Vec::new(),
            cpu: (backend == Backend::Cpu).then(|| (CpuRenderer::new(), DrawList::new())),
        }
    }

    /// `generation` is the current GL context's. Returns the picture if `capture` is set.
    pub fn show(
        &mut self,
        list: &DrawList,
        generation: u32,
        capture: bool,
    ) -> Result<Option<Image>> {
        let (_, gl) = match &mut self.gl {
            Some(current) if current.0 == generation => current,
            outdated => outdated.insert((generation, GlRenderer::new()?)),
        };
        let (list, problem) = match &mut self.cpu {
            Some((cpu, shown)) => {
                let Rendered { picture, problem } = cpu.render(list);
                shown.show_only(&picture);
                (&*shown, problem)
            }
            None => (list, None),
        };
        let rendered = gl.present(list, capture);
        match problem.or(rendered.problem) {
            Some(problem) if capture => return Err(problem),
            // One phone's driver may refuse what all others take, and the game can still be played.
            Some(problem) if !self.logged.contains(&problem) => {
                log::error!("{problem}");
                self.logged.push(problem);
            }
            _ => {}
        }
        Ok(rendered.picture)
    }
}
