/** The systems that are compared. Some run on TinkerPop 3.7, so all keep to what it has too. */
@NullMarked
package io.dorisgraph.benchmarks.peers;

import org.jspecify.annotations.NullMarked;
