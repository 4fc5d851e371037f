package io.dorisgraph.internal.input;

import io.dorisgraph.internal.row.Entity;

/** A property's key, on vertices or on edges. */
record Key(Entity entity, String name) {}
