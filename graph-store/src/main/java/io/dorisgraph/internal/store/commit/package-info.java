/** Queues transactions, groups them, and writes each group as one numbered commit. */
@NullMarked
package io.dorisgraph.internal.store.commit;

import org.jspecify.annotations.NullMarked;
