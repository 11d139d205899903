//! The system's file dialog, through rfd.

use std::pin::Pin;
use std::sync::mpsc;

use rfd::{AsyncFileDialog, FileHandle};

use crate::platform::{DialogOutcome, DialogRequest, Dialogs, FileRef, Wake};

pub struct SystemDialogs {
    wake: Wake,
    outcome: Option<mpsc::Receiver<DialogOutcome>>,
}

impl SystemDialogs {
    pub fn new(wake: Wake) -> Self {
        Self { wake, outcome: None }
    }
}

impl Dialogs for SystemDialogs {
    fn show(&mut self, request: DialogRequest) {
        // macOS wants the dialog begun on the main thread. Only the waiting happens elsewhere.
        let choice = begin(&request);
        let (sender, outcome) = mpsc::channel();
        self.outcome = Some(outcome);
        let wake = self.wake.clone();
        std::thread::spawn(move || {
            let outcome = match pollster::block_on(choice) {
                Some(file) => DialogOutcome::Chosen(FileRef::of(file.path())),
                None if has_dialog() => DialogOutcome::Cancelled,
                None => DialogOutcome::Unavailable { suggestion: suggestion(&request) },
            };
            sender.send(outcome).ok();
            wake();
        });
    }

    fn poll(&mut self) -> Option<DialogOutcome> {
        self.outcome.as_ref()?.try_recv().ok()
    }
}

fn begin(request: &DialogRequest) -> Pin<Box<dyn Future<Output = Option<FileHandle>> + Send>> {
    match request {
        DialogRequest::Open { title, endings } => {
            // zenity's filters are case-sensitive, and cameras write `IMG.JPG`.
            let cased: Vec<_> = endings.iter().flat_map(|&ending| [ending.to_owned(), ending.to_uppercase()]).collect();
            let dialog = AsyncFileDialog::new().set_title(title).add_filter(title, &cased);
            Box::pin(dialog.add_filter("*", &["*"]).pick_file())
        }
        DialogRequest::Save { title, name } => {
            Box::pin(AsyncFileDialog::new().set_title(title).set_file_name(name).save_file())
        }
    }
}

fn suggestion(request: &DialogRequest) -> String {
    match request {
        DialogRequest::Open { .. } => String::new(),
        DialogRequest::Save { name, .. } => std::path::absolute(name).unwrap_or_default().display().to_string(),
    }
}

#[cfg(not(target_os = "linux"))]
fn has_dialog() -> bool {
    true
}

/// rfd asks the desktop's portal, and then runs zenity. With neither it answers exactly as Cancel does.
#[cfg(target_os = "linux")]
fn has_dialog() -> bool {
    let portal_version = async {
        let bus = zbus::Connection::session().await?;
        let (name, path) = ("org.freedesktop.portal.Desktop", "/org/freedesktop/portal/desktop");
        zbus::Proxy::new(&bus, name, path, "org.freedesktop.portal.FileChooser")
            .await?
            .get_property::<u32>("version")
            .await
    };
    let programs = std::env::var_os("PATH").unwrap_or_default();
    std::env::split_paths(&programs).any(|folder| folder.join("zenity").is_file())
        || pollster::block_on(portal_version).is_ok()
}
