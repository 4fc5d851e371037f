/** The paths of views as Gremlin text, and which paths traversals take. */
@NullMarked
package io.dorisgraph.internal.gremlin.view;

import org.jspecify.annotations.NullMarked;
