//! The Input Method Manager. The game draws what is being composed, and Windows the list of candidates.

use std::ptr::null_mut;

use windows_sys::Win32::Foundation::{HWND, POINT, RECT};
use windows_sys::Win32::UI::Input::Ime::*;

use crate::platform::typing::Caret;

/// With no caret the window has no input method, which would take the keys that play the game.
pub(super) fn set_caret(window: HWND, caret: Option<Caret>) {
    // SAFETY: the window is this thread's, and the context is given back.
    unsafe {
        ImmAssociateContextEx(window, null_mut(), if caret.is_some() { IACE_DEFAULT } else { 0 });
        let Some(Caret { area, .. }) = caret else { return };
        let (min, max, context) = (area.min.as_ivec2(), area.max.as_ivec2(), ImmGetContext(window));
        let (point, line) = (
            POINT { x: min.x, y: min.y },
            RECT { left: min.x, top: min.y, right: max.x, bottom: max.y },
        );
        ImmSetCandidateWindow(
            context,
            &CANDIDATEFORM { dwIndex: 0, dwStyle: CFS_EXCLUDE, ptCurrentPos: point, rcArea: line },
        );
        // Chinese input methods go by this one.
        ImmSetCompositionWindow(
            context,
            &COMPOSITIONFORM { dwStyle: CFS_POINT, ptCurrentPos: point, rcArea: line },
        );
        ImmReleaseContext(window, context);
    }
}

/// `kind` is `GCS_RESULTSTR` or `GCS_COMPSTR`.
pub(super) fn text(window: HWND, kind: u32) -> String {
    // SAFETY: the context is given back, and no more bytes are written than the buffer holds.
    unsafe {
        let context = ImmGetContext(window);
        let bytes = ImmGetCompositionStringW(context, kind, null_mut(), 0).max(0) as u32;
        let mut text = vec![0_u16; bytes.div_ceil(2) as usize];
        ImmGetCompositionStringW(context, kind, text.as_mut_ptr().cast(), bytes);
        ImmReleaseContext(window, context);
        String::from_utf16_lossy(&text)
    }
}
