//! The app's and the scene's lifecycle, and the controller of the game's view.

use std::cell::RefCell;

use objc2::rc::{Allocated, Retained};
use objc2::runtime::{NSObject, NSObjectProtocol};
use objc2::{DefinedClass, MainThreadOnly, define_class, msg_send, sel};
use objc2_foundation::{NSRunLoop, NSRunLoopCommonModes};
use objc2_quartz_core::CADisplayLink;
use objc2_ui_kit::{
    UIApplication, UIApplicationDelegate, UIRectEdge, UIScene, UISceneConnectionOptions,
    UISceneDelegate, UISceneSession, UIViewController, UIWindow, UIWindowScene,
    UIWindowSceneDelegate,
};

use super::view::GameView;
use super::{report, run_frame, with_game};
use crate::platform::system::Report;
use crate::stage::StageEvent;

define_class!(
    // SAFETY: any class may extend `NSObject`.
    #[unsafe(super(NSObject))]
    #[thread_kind = MainThreadOnly]
    #[name = "FootlightAppDelegate"]
    pub(super) struct AppDelegate;

    // SAFETY: each method has its protocol's signature, here and below.
    unsafe impl NSObjectProtocol for AppDelegate {}

    // SAFETY: as above.
    unsafe impl UIApplicationDelegate for AppDelegate {
        #[unsafe(method(applicationDidReceiveMemoryWarning:))]
        fn on_memory_warning(&self, _: &UIApplication) {
            report(Report::Event(StageEvent::LowMemory));
        }
    }
);

define_class!(
    // SAFETY: any class may extend `NSObject`.
    #[unsafe(super(NSObject))]
    #[thread_kind = MainThreadOnly]
    #[name = "FootlightSceneDelegate"]
    #[ivars = RefCell<Option<(Retained<UIWindow>, Retained<CADisplayLink>)>>]
    pub(super) struct SceneDelegate;

    impl SceneDelegate {
        #[unsafe(method_id(init))]
        fn init(this: Allocated<Self>) -> Retained<Self> {
            // SAFETY: it is `NSObject`'s initialiser.
            unsafe { msg_send![super(this.set_ivars(RefCell::default())), init] }
        }

        #[unsafe(method(onRefresh:))]
        fn on_refresh(&self, _: &CADisplayLink) {
            run_frame();
        }
    }

    // SAFETY: as above.
    unsafe impl NSObjectProtocol for SceneDelegate {}

    // SAFETY: as above.
    unsafe impl UIWindowSceneDelegate for SceneDelegate {}

    // SAFETY: as above.
    unsafe impl UISceneDelegate for SceneDelegate {
        #[unsafe(method(scene:willConnectToSession:options:))]
        fn on_connect(&self, scene: &UIScene, _: &UISceneSession, _: &UISceneConnectionOptions) {
            scene.downcast_ref().into_iter().for_each(|scene| self.open_window(scene));
        }

        #[unsafe(method(sceneDidDisconnect:))]
        fn on_disconnect(&self, _: &UIScene) {
            self.ivars().take().into_iter().for_each(|(_, link)| link.invalidate());
        }

        #[unsafe(method(sceneDidBecomeActive:))]
        fn on_active(&self, _: &UIScene) {
            self.set_active(true);
        }

        #[unsafe(method(sceneWillResignActive:))]
        fn on_inactive(&self, _: &UIScene) {
            self.set_active(false);
        }
    }
);

impl SceneDelegate {
    fn open_window(&self, scene: &UIWindowScene) {
        // SAFETY: `init` is a controller's initialiser, the selector is this class's, and the mode is a constant.
        let (controller, link) = unsafe {
            let controller: Retained<Controller> = msg_send![Controller::alloc(self.mtm()), init];
            let link = CADisplayLink::displayLinkWithTarget_selector(self, sel!(onRefresh:));
            link.setPaused(true);
            link.addToRunLoop_forMode(&NSRunLoop::mainRunLoop(), NSRunLoopCommonModes);
            (controller, link)
        };
        let window = UIWindow::initWithWindowScene(UIWindow::alloc(self.mtm()), scene);
        controller.setView(Some(&GameView::new(scene.screen().nativeScale(), self.mtm())));
        window.setRootViewController(Some(&controller));
        window.makeKeyAndVisible();
        self.ivars().replace(Some((window, link)));
    }

    /// iOS kills an app that calls OpenGL in the background, so no frame runs there.
    fn set_active(&self, is_active: bool) {
        report(Report::Focus(is_active));
        report(Report::Outdated);
        with_game(|game| game.system.finish_drawing());
        self.ivars().borrow().iter().for_each(|(_, link)| link.setPaused(!is_active));
    }
}

define_class!(
    // SAFETY: the class may be subclassed, and this adds no fields.
    #[unsafe(super(UIViewController))]
    #[name = "FootlightController"]
    struct Controller;

    impl Controller {
        #[unsafe(method(prefersStatusBarHidden))]
        fn hides_status_bar(&self) -> bool {
            true
        }

        /// A swipe from an edge plays the game, and only a second one leaves it.
        #[unsafe(method(preferredScreenEdgesDeferringSystemGestures))]
        fn guarded_edges(&self) -> UIRectEdge {
            UIRectEdge::All
        }
    }
);
