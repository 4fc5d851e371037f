package io.dorisgraph.internal.process.route;

import io.dorisgraph.internal.store.PathView;
import java.util.Optional;

/**
 * A view as the compiler is offered it.
 *
 * @param obstacle why this statement must not read it, if it must not
 */
public record Shortcut(PathView view, Route route, Optional<String> obstacle) {}
