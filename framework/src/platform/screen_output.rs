//! Shows draw lists in the window, whatever happens to its GL context.

use crate::assets::Image;
use crate::backend::{Backend, CpuRenderer, GlRenderer};
use crate::draw::DrawList;
use crate::error::Result;

pub(super) struct ScreenOutput {
    /// With the generation of the context that it belongs to.
    gl: Option<(u32, GlRenderer)>,
    /// With the CPU back end, GL only shows its picture.
    cpu: Option<(CpuRenderer, DrawList)>,
}

impl ScreenOutput {
    pub fn new(backend: Backend) -> Self {
        Self {
            gl: None,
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
        let list = match &mut self.cpu {
            Some((cpu, picture)) => {
                picture.show_only(&cpu.render(list));
                picture
            }
            None => list,
        };
        Ok(gl.present(list, capture))
    }
}
