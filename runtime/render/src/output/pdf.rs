//! One of our drawings as a PDF form. It translates only what `canvas.rs` writes.

use std::collections::BTreeSet;
use std::io::Write;

use flate2::Compression;
use flate2::write::ZlibEncoder;
use pdf_writer::types::FunctionShadingType;
use pdf_writer::{Chunk, Content, Filter, Finish, Name, Rect, Ref};
use resvg::tiny_skia::{Path, PathSegment, Point, Transform};
use resvg::usvg::{Color, FillRule, Group, Image, ImageKind, Node, Opacity, Paint, Stop, Tree};

/// The form's number in its chunk.
pub const FORM: Ref = Ref::new(1);

struct Form {
    chunk: Chunk,
    content: Content,
    next: Ref,
    shadings: Vec<Ref>,
    images: Vec<Ref>,
    opacities: BTreeSet<u8>,
}

/// The drawing fills the square from 0 to 1.
pub fn form(tree: &Tree) -> Chunk {
    let (shadings, images, opacities) = Default::default();
    let mut form =
        Form { chunk: Chunk::new(), content: Content::new(), next: FORM.next(), shadings, images, opacities };
    form.group(tree.root());
    let mut encoder = ZlibEncoder::new(Vec::new(), Compression::new(4));
    let packed = encoder.write_all(&form.content.finish()).and_then(|()| encoder.finish()).expect("it is in memory");
    let (width, height) = (tree.size().width(), tree.size().height());
    let mut object = form.chunk.form_xobject(FORM, &packed);
    object.bbox(Rect::new(0.0, 0.0, width, height)).matrix([1.0 / width, 0.0, 0.0, -1.0 / height, 0.0, 1.0]);
    object.filter(Filter::FlateDecode);
    let mut resources = object.resources();
    for (kind, ids) in [("Shading", &form.shadings), ("XObject", &form.images)] {
        let mut named = resources.insert(Name(kind.as_bytes())).dict();
        ids.iter().for_each(|&id| _ = named.pair(Name(&name(id.get())), id));
    }
    let mut states = resources.ext_g_states();
    for &opacity in &form.opacities {
        states.insert(Name(&name(opacity.into()))).dict().pair(Name(b"ca"), f32::from(opacity) / 255.0);
    }
    states.finish();
    resources.finish();
    object.finish();
    form.chunk
}

fn name(number: i32) -> Vec<u8> {
    format!("R{number}").into_bytes()
}

fn rgb(color: Color) -> [f32; 3] {
    [color.red, color.green, color.blue].map(|it| f32::from(it) / 255.0)
}

impl Form {
    fn group(&mut self, group: &Group) {
        let Transform { sx, ky, kx, sy, tx, ty } = group.transform();
        self.content.save_state();
        if !group.transform().is_identity() {
            self.content.transform([sx, ky, kx, sy, tx, ty]);
        }
        if let Some([Node::Path(clip)]) = group.clip_path().map(|clip| clip.root().children()) {
            self.trace(clip.data());
            self.content.clip_nonzero().end_path();
        }
        for node in group.children() {
            match node {
                Node::Group(group) => self.group(group),
                Node::Image(image) => self.image(image),
                Node::Path(path) => {
                    if let Some(fill) = path.fill() {
                        self.fill(path.data(), fill.rule(), fill.paint(), fill.opacity());
                    }
                    if let Some(stroke) = path.stroke()
                        && let Some(outline) = path.data().stroke(&stroke.to_tiny_skia(), 8.0)
                    {
                        self.fill(&outline, FillRule::NonZero, stroke.paint(), stroke.opacity());
                    }
                }
                Node::Text(_) => {}
            }
        }
        self.content.restore_state();
    }

    fn fill(&mut self, path: &Path, rule: FillRule, paint: &Paint, opacity: Opacity) {
        self.content.save_state();
        if opacity != Opacity::ONE {
            self.opacities.insert(opacity.to_u8());
            self.content.set_parameters(Name(&name(opacity.to_u8().into())));
        }
        let shading = match paint {
            Paint::LinearGradient(it) => {
                Some(self.shading(FunctionShadingType::Axial, &[it.x1(), it.y1(), it.x2(), it.y2()], it.stops()))
            }
            Paint::RadialGradient(it) => {
                let circles = [it.cx(), it.cy(), 0.0, it.cx(), it.cy(), it.r().get()];
                Some(self.shading(FunctionShadingType::Radial, &circles, it.stops()))
            }
            Paint::Color(color) => {
                let [red, green, blue] = rgb(*color);
                self.content.set_fill_rgb(red, green, blue);
                None
            }
            Paint::Pattern(_) => None,
        };
        self.trace(path);
        match (shading, rule) {
            (None, FillRule::NonZero) => self.content.fill_nonzero(),
            (None, FillRule::EvenOdd) => self.content.fill_even_odd(),
            (Some(id), FillRule::NonZero) => self.content.clip_nonzero().end_path().shading(Name(&name(id.get()))),
            (Some(id), FillRule::EvenOdd) => self.content.clip_even_odd().end_path().shading(Name(&name(id.get()))),
        };
        self.content.restore_state();
    }

    fn shading(&mut self, kind: FunctionShadingType, coordinates: &[f32], stops: &[Stop]) -> Ref {
        let mut spans = Vec::new();
        for pair in stops.windows(2) {
            let id = self.next.bump();
            let mut span = self.chunk.exponential_function(id);
            span.domain([0.0, 1.0]).c0(rgb(pair[0].color())).c1(rgb(pair[1].color())).n(1.0);
            spans.push(id);
        }
        let (function, id) = (self.next.bump(), self.next.bump());
        let bounds = stops[1..spans.len()].iter().map(|stop| stop.offset().get());
        let encode = spans.iter().flat_map(|_| [0.0, 1.0]);
        let mut whole = self.chunk.stitching_function(function);
        whole.domain([0.0, 1.0]).functions(spans.iter().copied()).bounds(bounds).encode(encode);
        whole.finish();
        let mut shading = self.chunk.function_shading(id);
        shading.shading_type(kind).coords(coordinates.iter().copied()).function(function).extend([true, true]);
        shading.color_space().device_rgb();
        self.shadings.push(id);
        id
    }

    fn image(&mut self, image: &Image) {
        let ImageKind::JPEG(bytes) = image.kind() else { return };
        let (id, width, height) = (self.next.bump(), image.size().width(), image.size().height());
        let mut object = self.chunk.image_xobject(id, bytes);
        object.width(width as i32).height(height as i32).bits_per_component(8).interpolate(true);
        object.filter(Filter::DctDecode);
        object.color_space().device_rgb();
        self.images.push(id);
        self.content.save_state().transform([width, 0.0, 0.0, -height, 0.0, height]);
        self.content.x_object(Name(&name(id.get()))).restore_state();
    }

    fn trace(&mut self, path: &Path) {
        let short = |number: f32| (number * 100.0).round() / 100.0;
        let mut last = Point::zero();
        for segment in path.segments() {
            let toward =
                |from: Point, to: Point| Point::from_xy((from.x + 2.0 * to.x) / 3.0, (from.y + 2.0 * to.y) / 3.0);
            let mut curve = |points: [Point; 3]| {
                let [(x1, y1), (x2, y2), (x, y)] = points.map(|point| (short(point.x), short(point.y)));
                self.content.cubic_to(x1, y1, x2, y2, x, y);
                points[2]
            };
            last = match segment {
                PathSegment::QuadTo(control, end) => curve([toward(last, control), toward(end, control), end]),
                PathSegment::CubicTo(first, second, end) => curve([first, second, end]),
                PathSegment::MoveTo(point) => {
                    self.content.move_to(short(point.x), short(point.y));
                    point
                }
                PathSegment::LineTo(point) => {
                    self.content.line_to(short(point.x), short(point.y));
                    point
                }
                PathSegment::Close => {
                    self.content.close_path();
                    last
                }
            };
        }
    }
}
