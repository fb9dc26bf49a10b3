-- Both are JSON lists of names.
ALTER TABLE deck_tags ADD COLUMN searches TEXT NOT NULL DEFAULT '[]';  -- cards, tags or descriptions
ALTER TABLE deck_tags ADD COLUMN untagged TEXT NOT NULL DEFAULT '[]';  -- though the list tags them
