//! One frame of the editor: its commands are carried out in order, and then the panels catch up.

use footlight::Workbench;
use footlight::prelude::*;

use crate::Outcome;
use crate::command::{self, Command, Saving};
use crate::panels::{Page, Panels, Question};
use crate::shortcuts::{self, Modifiers, Rival};
use crate::view::{DEVICES, Mode, Pointer, View};
use crate::workspace::Workspace;

pub struct Frame<'a, 'c, 'g> {
    pub workspace: &'a mut Workspace,
    pub view: &'a mut View,
    pub panels: &'a mut Panels,
    pub cx: &'a mut Context<'c>,
    pub game: &'a mut Workbench<'g>,
}

impl Frame<'_, '_, '_> {
    pub fn run(mut self) {
        let rival = match self.panels.was_typing || self.panels.dialog.is_open() {
            true => Rival::Field,
            false if self.view.shows_the_game() && self.workspace.is_playing => Rival::Game,
            false => Rival::Nobody,
        };
        let after_typing = std::mem::take(&mut self.panels.after_typing);
        for command in shortcuts::pressed(rival, self.view.grid_step, self.cx) {
            if !self.panels.dialog.is_open() && !self.view.is_dragging() {
                self.panels.finish_typing(command, self.cx);
            }
        }
        let mut has_changed = self.view.follow_pan(self.cx);
        for command in command::take_waiting(self.cx).into_iter().chain(after_typing) {
            has_changed = true;
            self.carry_out(command);
        }
        if !self.game.is_pressed() {
            has_changed |= self.panels.inspector.commit(self.workspace, self.game);
        }
        let Self { workspace, view, panels, cx, game } = self;
        let area = panels.view_area(cx);
        has_changed |= std::mem::replace(&mut view.camera.area, area) != area;
        let news = workspace.survey(cx.dt(), game);
        view.catch_up(news, workspace, game.scene());
        game.show(view.game_view(workspace));
        game.set_playing(workspace.is_playing && !view.is_dragging() && !panels.dialog.is_open());
        panels.refresh(news, has_changed, workspace, view, cx, game);
        game.share_keys(view.shows_the_game() && !panels.was_typing && !panels.dialog.is_open());
    }

    fn carry_out(&mut self, command: Command) {
        let is_passing = matches!(
            command,
            Command::Pointer(
                Pointer::Hover(_) | Pointer::Wheel(..) | Pointer::Touch(_, TouchPhase::Move, _)
            )
        );
        if !is_passing && !matches!(command, Command::Set(..) | Command::LeaveField) {
            self.panels.inspector.commit(self.workspace, self.game);
        }
        // What a press is refused for stays when it ends.
        if !is_passing
            && !matches!(
                command,
                Command::Refresh | Command::Pointer(Pointer::Touch(_, TouchPhase::Up, _))
            )
        {
            self.panels.status.clear();
        }
        if let Err(refusal) = self.obey(command) {
            self.panels.status.refuse(&refusal.to_string());
        }
        self.workspace.notice.take().into_iter().for_each(|notice| self.panels.status.say(&notice));
        if !is_passing {
            self.workspace.touch();
        }
    }

    fn obey(&mut self, command: Command) -> Outcome {
        let Self { workspace, view, panels, cx, game } = self;
        match command {
            Command::Save(saving) => self.save(saving)?,
            Command::ChooseFile => panels.dialog.open(Question::file(workspace), cx),
            Command::Open(file) => {
                workspace.open_file(&file, game)?;
                view.shown = 0;
            }
            Command::CloseFile => workspace.close_file(game),
            Command::AskForMap => panels.dialog.open(Question::new_map(workspace)?, cx),
            Command::NewMap(name, size) => workspace.new_map(&name, size, game)?,
            Command::AskForPrefab => {
                panels.dialog.open(Question::new_prefab(workspace.selection.len()), cx)
            }
            Command::NewPrefab(name) => {
                panels.status.say(&format!("Made {}", workspace.make_prefab(&name, game)?))
            }
            Command::Discard(files) => {
                files.iter().for_each(|file| workspace.files.discard(file, &workspace.design));
                workspace.follow_drafts(game);
            }
            Command::Recover(found) => {
                workspace.owns_recovery = true;
                found
                    .map(|found| found.restore(&mut workspace.files, &workspace.design))
                    .transpose()?;
                workspace.follow_drafts(game);
            }
            Command::Quit => panels.finish_typing(Command::QuitIfSaved, cx),
            Command::QuitIfSaved if workspace.files.unsaved().next().is_none() => game.quit(),
            Command::QuitIfSaved => {
                panels.dialog.open(Question::quitting(workspace.files.unsaved()), cx)
            }
            Command::QuitUnsaved => {
                self.obey(Command::Discard(
                    self.workspace.files.unsaved().map(String::from).collect(),
                ))?;
                self.game.quit();
            }

            Command::PlayOrPause => {
                workspace.wake(game)?;
                workspace.is_playing ^= true;
            }
            Command::Step => {
                workspace.wake(game)?;
                workspace.is_playing = false;
                game.step();
                // Once the step has been made.
                Command::Refresh.send(cx);
            }
            Command::Reset => workspace.reset(game)?,

            Command::Undo => {
                panels.status.say(&format!("Undone: {}", workspace.retrace(true, game)?))
            }
            Command::Redo => {
                panels.status.say(&format!("Redone: {}", workspace.retrace(false, game)?))
            }
            Command::Cut => workspace.copy(game.scene()).and_then(|_| workspace.delete(game))?,
            Command::Copy => {
                panels.status.say(&format!("Copied {}", workspace.copy(game.scene())?))
            }
            Command::Paste => workspace.paste(|from| view.shift_into_view(from), game)?,
            Command::Duplicate => workspace.duplicate(Vec2::splat(view.grid_step), game)?,
            Command::Delete => workspace.delete(game)?,
            Command::SelectAll => workspace.select_all(game.scene()),
            Command::Nudge(way) => view.nudge(way, workspace, game)?,
            Command::Lock => workspace.flip_selected(|workspace| &mut workspace.locked),
            Command::Hide => workspace.flip_selected(|workspace| &mut workspace.hidden),
            Command::BeginRename => {
                panels.tree.begin_rename(*workspace.selection.last().ok_or("nothing is selected")?)
            }
            Command::Rename(entity, name) => workspace.change(
                "Rename",
                vec![(entity, "name".into(), Some(footlight::Value::Text(name)))],
                game,
            )?,
            Command::Row(row, event) => panels.tree.follow(row, event, workspace, cx, game)?,
            Command::Find => panels.tree.focus_search(cx),

            Command::Set(path, trail, value) => {
                panels.inspector.set(path, &trail, value, workspace, game)
            }
            Command::Refuse(path, cause) => panels.inspector.refuse(path, &cause),
            Command::Unset(path) => panels.inspector.unset(path, workspace, game),
            Command::Apply(path) => panels
                .status
                .say(&format!("Applied to {}", workspace.apply_to_prefab(&path, game)?)),
            Command::ChooseComponent => {
                panels.dialog.open(Question::component(workspace.factory()), cx)
            }
            Command::AddComponent(kind) => workspace.change_components(&kind, true, game)?,
            Command::RemoveComponent(part) => workspace.change_components(&part, false, game)?,
            Command::AskForProperty => panels.dialog.open(Question::property(), cx),
            Command::Fold(section) => panels.inspector.fold(section),
            Command::LeaveField => cx.clear_focus(),

            Command::Pointer(pointer) => view.point(pointer, cx, workspace, game)?,
            Command::SetMode(mode) => self.set_mode(mode),
            Command::SetView(shown) => self.set_view(shown),
            Command::SwapView => {
                self.set_view(if self.view.shows_the_game() { 0 } else { self.view.last_screen })
            }
            Command::Frame => view.frame(&workspace.selection, workspace, game.scene()),
            Command::Zoom(factor) => view.camera.zoom_at(view.camera.area.center(), factor),
            Command::ToggleGrid => view.shows_grid ^= true,
            Command::ToggleSnap => view.snaps ^= true,
            Command::ToggleShapes => view.shows_shapes ^= true,
            Command::SetGridStep(step) => view.grid_step = step,
            Command::Hold(piece, picture) => {
                self.set_mode(Mode::Place);
                self.view.held = Some((piece, picture));
            }
            Command::Drop(place) => {
                let outcome = if view.camera.area.contains(place) {
                    view.place(place, Modifiers::held(cx), workspace, game)
                } else {
                    Ok(())
                };
                self.set_mode(Mode::Select);
                outcome?;
            }

            Command::SetBrush(tiles) => {
                view.painter.set_brush(tiles);
                if !matches!(view.mode, Mode::Rectangle | Mode::Fill | Mode::TileObject) {
                    self.set_mode(Mode::Brush);
                }
            }
            Command::SetLayer(layer) => view.painter.layer = Some(layer),
            Command::Flip(flip) => view.painter.flip(flip),

            Command::Show(page) => panels.show(page),
            Command::Evaluate(line) => {
                panels.console.evaluate(&line, workspace.selection.last().copied(), game)
            }
            Command::ClearConsole => panels.console.clear(cx),
            Command::Ask(question) => panels.dialog.open(question, cx),
            Command::Answer(number) => self.answer(number),
            Command::Help => panels.dialog.open(Question::help(), cx),
            Command::Cancel => self.cancel(),
            Command::Refresh => {}
        }
        Ok(())
    }

    fn set_mode(&mut self, mode: Mode) {
        self.view.cancel(self.workspace, self.game);
        (self.view.mode, self.view.held, self.view.shown) = (mode, None, 0);
        self.panels.show(if mode.is_for_tiles() { Page::Tiles } else { Page::Inspector });
    }

    fn set_view(&mut self, shown: usize) {
        self.view.cancel(self.workspace, self.game);
        self.view.shown = shown.min(DEVICES.len());
        if shown > 0 {
            self.view.last_screen = self.view.shown;
        }
    }

    /// Ends the innermost thing that is going on.
    fn cancel(&mut self) {
        let Self { workspace, view, panels, cx, game } = self;
        if panels.dialog.is_open() {
            panels.dialog.dismiss(cx);
        } else if panels.was_typing {
            panels.abandon_typing(cx);
        } else if view.shows_the_game() || view.cancel(workspace, game) {
            // The game has had the key, or a drag has ended.
        } else if view.mode != Mode::Select {
            self.set_mode(Mode::Select);
        } else {
            workspace.selection.clear();
        }
    }

    /// A question stays open while its answer is refused.
    fn answer(&mut self, number: usize) {
        let serial = self.panels.dialog.serial();
        // Letters and Enter can come in one frame.
        self.panels.dialog.refresh(self.cx);
        let command = self.panels.dialog.reply(number, self.cx);
        match command.and_then(|command| command.map_or(Ok(()), |command| self.obey(command))) {
            Ok(()) if self.panels.dialog.serial() == serial => self.panels.dialog.close(self.cx),
            Ok(()) => {}
            Err(refusal) => self.panels.dialog.refuse(&refusal.to_string(), self.cx),
        }
    }

    fn save(&mut self, saving: Saving) -> Outcome {
        let Self { workspace, panels, cx, game, .. } = self;
        let unsaved = Vec::from_iter(workspace.files.unsaved().map(String::from));
        let problems =
            if saving.accepts_problems { Vec::new() } else { workspace.design.problems(&unsaved) };
        let conflicts = workspace.files.conflicts(&workspace.design);
        if !problems.is_empty() {
            panels.dialog.open(Question::problems(&problems, saving), cx);
        } else if conflicts.iter().any(|conflict| !saving.overwrites.contains(conflict)) {
            panels.dialog.open(Question::conflicts(conflicts, saving), cx);
        } else {
            workspace.files.write(&workspace.design, cx.device_mut())?;
            workspace.reload(game);
            workspace.files.mark_saved(&workspace.design);
            workspace.follow_drafts(game);
            panels.status.say(&if unsaved.is_empty() {
                "There is nothing to save".into()
            } else {
                format!("Saved {}", unsaved.join(", "))
            });
            if saving.then_quits {
                game.quit();
            }
        }
        Ok(())
    }
}
