//! Inflates pictures' tiles and maps.

#![no_std]
#![no_main]

extern crate alloc;

use alloc::boxed::Box;

use destructure_engine::assets::{Pack, PictureId};
use destructure_engine::platform::Cache;
use destructure_engine::platform::picture::{PictureRecord, Plane};
use destructure_engine::platform::records::Blob;
use destructure_gba::clock;
use destructure_probes::{cycles, probe, report};

probe!(measure);

fn measure(_: agb::Gba, pack: Pack) {
    let mut cache = Box::write(Box::new_uninit(), const { Cache::new() });
    cache.attach(alloc::vec![0; 25 * 1024].leak(), false);
    for (what, name) in [("tiles", "tileset"), ("a backdrop", "backdrop")] {
        inflate(what, picture(pack, name).tile_blobs(), &mut cache);
    }
    let map = picture(pack, "scroll");
    let layer = map.layers().next().unwrap();
    inflate(
        "a map",
        (0..16).filter_map(|at| map.blobs.get(layer.chunk(Plane::Drawn, at, 1))),
        &mut cache,
    );
}

fn picture(pack: Pack, name: &str) -> PictureRecord {
    PictureRecord::open(pack.record(PictureId::named(name)).unwrap()).unwrap()
}

fn inflate(what: &str, blobs: impl Iterator<Item = Blob>, cache: &mut Cache) {
    let (mut total, mut bytes, mut estimate) = (0, 0, 0);
    for blob in blobs {
        cache.begin_frame(false);
        total += cycles(|| cache.require(blob).unwrap());
        bytes += blob.bytes() as u32;
        estimate += blob.cost();
    }
    report(what, total.div_ceil(bytes));
    report(format_args!("{what}, estimated"), estimate.div_ceil(bytes));
    clock::wait_for_vblank();
}
