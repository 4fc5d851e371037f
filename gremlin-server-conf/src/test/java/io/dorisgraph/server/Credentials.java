package io.dorisgraph.server;

import io.dorisgraph.access.Role;
import io.dorisgraph.internal.server.access.Passwords;
import io.dorisgraph.internal.server.access.UsersFile;
import io.dorisgraph.internal.users.Grant;
import java.nio.file.Path;
import java.util.Map;

/** A server's keys, and its one user: the reader 'ada', whose password is 'first' at first. */
record Credentials(Path keyStore, Path certificate, UsersFile users) {
  private static final String STORE_PASSWORD = "changeit";

  static Credentials in(Path folder) throws Exception {
    Path keyStore = folder.resolve("server.p12");
    Credentials made =
        new Credentials(
            keyStore,
            ServerProcess.newKeys(keyStore, STORE_PASSWORD),
            new UsersFile(folder.resolve("users.json")));
    made.setPassword("first");
    return made;
  }

  void setPassword(String password) {
    users.update(
        all ->
            all.put(
                "ada", Passwords.newUser("ada", password).with(new Grant(Role.READER, "*", "*"))));
  }

  Map<String, Object> settings() {
    return Map.of(
        "users",
        users.path().toString(),
        "ssl",
        Map.of(
            "enabled", true, "keyStore", keyStore.toString(), "keyStorePassword", STORE_PASSWORD));
  }
}
