/** Who may use a server, and for what. An adapter implements this to bring its own users. */
@NullMarked
package io.dorisgraph.access;

import org.jspecify.annotations.NullMarked;
