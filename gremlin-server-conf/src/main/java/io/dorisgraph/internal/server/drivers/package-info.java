/** The formats on the wire, and what lets drivers from before TinkerPop 3.8 work. */
@NullMarked
package io.dorisgraph.internal.server.drivers;

import org.jspecify.annotations.NullMarked;
