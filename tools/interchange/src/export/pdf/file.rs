//! A PDF that is written an object at a time. `pdf_writer::Pdf` would hold all of it in memory.

use super::grid::Matrix;
use cardpress_compiler::Diagnostic;
use cardpress_source::diagnostic::DiagnosticExt;
use pdf_writer::{Chunk, Content, Filter, Finish, Name, Rect, Ref, TextStr};
use std::collections::BTreeSet;
use std::io::Write;

const POINTS_PER_MM: f32 = 72.0 / 25.4;
/// In millimetres: thin, yet two dots of a 300 dpi printer.
const MARK_WIDTH: f32 = 0.17;
/// The table of objects has ten digits for a place in the file.
const MAX_BYTES: u64 = 9_999_999_999;
/// Each page names its parent, which is written last.
const PAGE_TREE: Ref = Ref::new(1);

pub(super) struct File<'a> {
    out: &'a mut dyn Write,
    written: u64,
    /// Where each object starts, from object 1.
    offsets: Vec<u64>,
    pages: Vec<Ref>,
    paper: Rect,
}

fn unwritable(error: std::io::Error) -> Diagnostic {
    Diagnostic::error(format!("cannot write the PDF: {error}"))
}

impl<'a> File<'a> {
    /// The size of the paper is in millimetres.
    pub fn begin(out: &'a mut dyn Write, paper: [f32; 2]) -> Result<Self, Diagnostic> {
        let paper = Rect::new(0.0, 0.0, paper[0] * POINTS_PER_MM, paper[1] * POINTS_PER_MM);
        let mut file = Self { out, written: 0, offsets: vec![0], pages: Vec::new(), paper };
        file.put(b"%PDF-1.7\n%\x80\x80\x80\x80\n")?;
        Ok(file)
    }

    fn put(&mut self, bytes: &[u8]) -> Result<(), Diagnostic> {
        self.written += bytes.len() as u64;
        if self.written > MAX_BYTES {
            let error = Diagnostic::error("the PDF would be over the format's limit of 10 GB");
            return Err(error.with_hint("ask for fewer cards, or a lower `--dpi`"));
        }
        self.out.write_all(bytes).map_err(unwritable)
    }

    fn object(&mut self, fill: impl FnOnce(&mut Chunk, Ref)) -> Result<Ref, Diagnostic> {
        self.offsets.push(self.written);
        let (mut chunk, id) = (Chunk::new(), Ref::new(self.offsets.len() as i32));
        fill(&mut chunk, id);
        self.put(chunk.as_bytes()).map(|()| id)
    }

    pub fn image(&mut self, jpeg: &[u8], [width, height]: [u32; 2]) -> Result<Ref, Diagnostic> {
        self.object(|chunk, id| {
            let mut image = chunk.image_xobject(id, jpeg);
            image.filter(Filter::DctDecode);
            image.width(width as i32).height(height as i32).bits_per_component(8);
            image.color_space().device_rgb();
        })
    }

    /// A page of pictures and lines, all moved right and down by the offset.
    pub fn page(
        &mut self,
        images: &[(Ref, Matrix)],
        marks: &[[[f32; 2]; 2]],
        [right, down]: [f32; 2],
    ) -> Result<(), Diagnostic> {
        let name = |image: Ref| format!("I{}", image.get());
        let mut content = Content::new();
        content.transform([1.0, 0.0, 0.0, 1.0, right, -down].map(|own| own * POINTS_PER_MM));
        for &(image, matrix) in images {
            content.save_state().transform(matrix);
            content.x_object(Name(name(image).as_bytes())).restore_state();
        }
        content.set_line_width(MARK_WIDTH);
        for [from, to] in marks {
            content.move_to(from[0], from[1]).line_to(to[0], to[1]);
        }
        content.stroke();
        let content = self.object(|chunk, id| chunk.stream(id, &content.finish()).finish())?;
        let paper = self.paper;
        let page = self.object(|chunk, id| {
            let mut page = chunk.page(id);
            page.parent(PAGE_TREE).media_box(paper).contents(content);
            let mut resources = page.resources();
            let mut names = resources.x_objects();
            for image in BTreeSet::from_iter(images.iter().map(|own| own.0)) {
                names.pair(Name(name(image).as_bytes()), image);
            }
        })?;
        self.pages.push(page);
        Ok(())
    }

    /// Gives the number of pages.
    pub fn finish(mut self, title: &str, duplex: bool) -> Result<usize, Diagnostic> {
        let (mut tree, count) = (Chunk::new(), self.pages.len());
        tree.pages(PAGE_TREE).kids(self.pages.iter().copied()).count(count as i32);
        self.offsets[0] = self.written;
        self.put(tree.as_bytes())?;
        let info = self.object(|chunk, id| {
            chunk.indirect(id).dict().pair(Name(b"Title"), TextStr(title));
        })?;
        let catalog = self.object(|chunk, id| {
            let mut catalog = chunk.indirect(id).dict();
            catalog.pair(Name(b"Type"), Name(b"Catalog")).pair(Name(b"Pages"), PAGE_TREE);
            let mut preferences = catalog.insert(Name(b"ViewerPreferences")).dict();
            preferences.pair(Name(b"PrintScaling"), Name(b"None"));
            let sides = if duplex { "DuplexFlipLongEdge" } else { "Simplex" };
            preferences.pair(Name(b"Duplex"), Name(sides.as_bytes()));
        })?;

        let (start, size) = (self.written, self.offsets.len() + 1);
        self.put(format!("xref\n0 {size}\n0000000000 65535 f\r\n").as_bytes())?;
        for offset in std::mem::take(&mut self.offsets) {
            self.put(format!("{offset:010} 00000 n\r\n").as_bytes())?;
        }
        let (root, info) = (catalog.get(), info.get());
        let trailer = format!("<< /Size {size} /Root {root} 0 R /Info {info} 0 R >>");
        self.put(format!("trailer\n{trailer}\nstartxref\n{start}\n%%EOF\n").as_bytes())?;
        self.out.flush().map_err(unwritable).map(|()| count)
    }
}
