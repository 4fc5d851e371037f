/** What traversals that write need beside TinkerPop's own steps: batched look-ups, and checks. */
@NullMarked
package io.dorisgraph.internal.gremlin.write;

import org.jspecify.annotations.NullMarked;
