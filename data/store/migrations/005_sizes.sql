-- Apart from the bodies, so that a quota is added up without reading them.
CREATE TABLE version_sizes (
    saved_id INTEGER NOT NULL,
    number INTEGER NOT NULL,
    bytes INTEGER NOT NULL,
    PRIMARY KEY (saved_id, number),
    FOREIGN KEY (saved_id, number) REFERENCES versions ON DELETE CASCADE
) STRICT, WITHOUT ROWID;

INSERT INTO version_sizes SELECT saved_id, number, length(CAST(body AS BLOB)) FROM versions;

CREATE TRIGGER size_each_version AFTER INSERT ON versions BEGIN
    INSERT INTO version_sizes VALUES (new.saved_id, new.number, length(CAST(new.body AS BLOB)));
END;
